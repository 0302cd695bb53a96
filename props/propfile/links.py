"""The prop file's tables for the network."""

from typing import Annotated

from msgspec import Meta

from props.model.fields import BUTTONS, Button
from props.model.game import Table

Port = Annotated[int, Meta(ge=0, le=65_535)]


class Panel(Table, frozen=True):
    """The web pages and their API."""

    port: Port = 1879
    network: bool = False
    certificate: str | None = None
    key: str | None = None


class Station(Table, frozen=True):
    """A seat that is played from another Pi."""

    buttons: tuple[Button, ...] = BUTTONS


class Message(Table, frozen=True):
    """An MQTT message from another prop, for cues to hang on."""

    topic: str
    payload: str | None = None


class CueLinks(Table, frozen=True, kw_only=True):
    """What a cue can send to the room's other software."""
