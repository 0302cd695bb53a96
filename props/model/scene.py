"""What one screen shows, in finished words. The screen draws it; a station is sent it."""

from msgspec import Struct


class Strip(Struct, frozen=True):
    status: str
    alert: bool = False
    progress: tuple[int, int] | None = None
    clock: str = ""


class Die(Struct, frozen=True):
    sides: int
    faces: tuple[int, ...] = ()  # so far, explosions included; a d100's 100 reads "00"
    wanted: bool = False  # it has still to be rolled, or rolled again


class Menu(Struct, frozen=True, tag=True):
    label: str
    detail: str
    chance: str  # "72%", or empty when nothing is rolled
    place: int  # from 1
    count: int
    seat: str = ""  # whose choice, where seats share a screen
    facts: tuple[str, ...] = ()


class DiceCall(Struct, frozen=True, tag=True):
    title: str  # whose roll, and what for
    text: str  # "Need 7 or more", then "Press d8 twice"
    dice: tuple[Die, ...]


class Notice(Struct, frozen=True, tag=True):
    """Waits to be read: `go` turns its pages, and then dismisses it."""

    title: str
    text: str
    success: bool | None = None  # good or bad news for whoever made the attempt
    dice: tuple[Die, ...] = ()
    total: int | None = None


class Banner(Struct, frozen=True, tag=True):
    """The attract screen, a wait, an ending or a passing message."""

    title: str
    text: str
    facts: tuple[str, ...] = ()
    emblem: str = ""  # "gear", "key", "card", "star" or "cross"


class Scene(Struct, frozen=True):
    strip: Strip
    body: Menu | DiceCall | Notice | Banner
    next_hint: str = ""  # the footer's words for what `next` does
    go_hint: str = ""  # and `go`
    more_hint: str = ""  # replaces `go_hint` on a notice with pages to come
    wants: tuple[str, ...] = ()  # what would help now: button names, "key", "card:NAME"
    keycaps: tuple[str, str] = ("NEXT", "GO")  # the two buttons, as the footer draws them
