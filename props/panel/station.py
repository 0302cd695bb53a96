"""The virtual console of a simulated station: one seat's screen and buttons, and no commands."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from props.controller.simulator import Hands
from props.model.sight import Sight
from props.panel import layout, views
from props.panel.feed import Log, Page, Parts, Picture
from props.panel.senses import Screen
from props.panel.site import Site
from props.panel.tokens import Tokens
from props.propfile.prop import Prop
from props.screen.draw import pages


class Station(Protocol):
    @property
    def prop(self) -> Prop:
        """It has no game, and its relays are the lamps."""

    @property
    def hands(self) -> Hands | None: ...

    @property
    def sight(self) -> Sight: ...

    @property
    def lamps(self) -> dict[str, bool]: ...

    @property
    def listeners(self) -> list[Callable[[], None]]: ...


def station_site(station: Station, folder: Path) -> Site:
    def state() -> Parts:
        sight = station.sight
        flags = [flag for flag in sight.flags if flag != sight.phase]
        return {"phase": sight.phase, "flags": flags, "relays": station.lamps}

    def look() -> Picture:
        sight = station.sight
        parts = {"state": state(), "task": sight.task} | views.showing(sight.scene) | screen.part()
        return Picture(parts, Log(sight.game, sight.logged, sight.log))

    screen = Screen(station.prop, station.hands, lambda: pages(station.sight.scene))
    site = Site(Tokens(folder), station.hands, screen, state)
    site.pages["console"] = Page(look, lambda: layout.for_console(station.prop) | {"station": True})
    station.listeners.append(site.feed.ring)
    return site
