"""The referee's forms, made from the types of a game's actions."""

from collections.abc import Mapping, Sequence
from inspect import cleandoc
from typing import Literal

from msgspec import NODEFAULT, Struct, inspect

from props.console.referee import referee_actions
from props.model.action import Action
from props.model.commands import COMMANDS
from props.model.game import AnyGame


class Field(Struct, frozen=True, omit_defaults=True):
    name: str
    kind: Literal["whole", "number", "truth", "text", "choice"]
    required: bool
    default: object = None
    options: Sequence[object] = ()
    least: float | None = None
    most: float | None = None
    several: bool = False  # a list of this kind


class Form(Struct, frozen=True):
    action: str
    help: str
    fields: list[Field]


def forms(game: AnyGame) -> list[Form]:
    """Leaves out the actions that have a command's button of their own."""
    made = (_form(kind, game.names()) for kind in referee_actions(game))
    return [form for form in made if form.fields or form.action not in COMMANDS]


def help_of(kind: type) -> str:
    return " ".join(cleandoc(kind.__doc__ or "").split())


def _form(kind: type[Action], names: Mapping[str, Sequence[str]]) -> Form:
    about = inspect.type_info(kind)
    assert isinstance(about, inspect.StructType)
    return Form(kind.tag(), help_of(kind), [_field(f, f.type, names) for f in about.fields])


def _field(
    field: inspect.Field,
    kind: inspect.Type,
    names: Mapping[str, Sequence[str]],
    several: bool = False,
) -> Field:
    name, required = field.encode_name, field.required
    default = None if field.default is NODEFAULT else field.default
    match kind:
        case inspect.Metadata(type=inner) | inspect.UnionType(types=(inner, *_)):
            return _field(field, inner, names, several)
        case inspect.CollectionType(item_type=inner):
            return _field(field, inner, names, True)
        case inspect.BoolType():
            return Field(name, "truth", required, default)
        case inspect.IntType() | inspect.FloatType():
            whole = isinstance(kind, inspect.IntType)
            limits = kind.ge, kind.le
            return Field(
                name, "whole" if whole else "number", required, default, (), *limits, several
            )
        case inspect.EnumType(cls=members):
            options: Sequence[object] = names.get(name) or [member.value for member in members]
        case inspect.LiteralType(values=values):
            options = values
        case _ if name in names:
            options = names[name]
        case _:
            return Field(name, "text", required, default, several=several)
    return Field(name, "choice", required, default, options, several=several)
