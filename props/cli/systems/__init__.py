"""Each rule system's `odds` and `roll` subcommands."""

from importlib import import_module

import click

SYSTEMS = ("engine_combat", "mesh_combat", "cyberpathy", "tampering", "automaton")


def subcommands(table: str) -> list[click.Command]:
    """What the systems list under ODDS or ROLLS."""
    modules = [import_module(f"{__name__}.{system}") for system in SYSTEMS]
    return [command for module in modules for command in getattr(module, table)]
