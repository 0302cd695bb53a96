"""What stands between the strip and the footer, laid out as pages of rows."""

from collections.abc import Iterable, Sequence

from props.model.scene import Banner, DiceCall, Menu, Notice
from props.screen import shapes
from props.screen.dice import tray
from props.screen.font import wrap, write
from props.screen.shapes import spaced

WIDTH = 125  # 21 of the widest letters
ROWS = 6
MOST_PLACES = 9  # a longer menu counts in figures

Body = Menu | DiceCall | Notice | Banner
Rows = list[bytes]


def rule(width: int) -> bytes:
    return b"\x08" * width


def lines(*texts: str, width: int = WIDTH) -> Rows:
    return [line for text in texts for line in wrap(text, width)]


def centred(rows: Iterable[bytes]) -> Rows:
    return [row.center(WIDTH, b"\0") for row in rows]


def marked(mark: bytes, rows: Sequence[bytes]) -> Rows:
    """Rows with a mark before the first, and the rest in line with it."""
    return [spaced((bytes(len(mark)) if n else mark, row), 3) for n, row in enumerate(rows)]


def heading(text: str, mark: bytes = b"", width: int = WIDTH) -> Rows:
    """In bold and marked, unless either would cost it a line."""
    plain = wrap(text, width)
    for bold in (True, False):
        rows = wrap(text, width - (len(mark) + 3 if mark else 0), bold)
        if len(rows) <= len(plain):
            return marked(mark, rows)
    return list(plain) if mark == shapes.POINTER else marked(mark, rows)


def paged(blocks: Iterable[Rows]) -> list[Rows]:
    """Fills pages, keeping each block whole."""
    pages: list[Rows] = [[]]
    for block in blocks:
        if len(pages[-1]) + len(block) > ROWS:
            pages.append([])
        pages[-1] += block
    return pages


def flowed(rows: Iterable[bytes]) -> list[Rows]:
    return paged([row] for row in rows)


def lay_out(body: Body) -> list[Rows]:
    match body:
        case Menu():
            return _menu(body)
        case DiceCall():
            return _with_dice(heading(body.title), body, None)
        case Notice():
            mark = {True: shapes.TICK, False: shapes.CROSS, None: b""}[body.success]
            title = heading(body.title, mark) or [mark] * bool(mark)
            return _with_dice(title, body, body.total)
        case Banner():
            return _banner(body)


def _ruled(pages: list[Rows]) -> list[Rows]:
    """A lone page with a row to spare gets a rule under the strip, and the middle of the rest."""
    spare = ROWS - len(pages[0])
    if len(pages) > 1 or not spare:
        return pages
    return [[rule(WIDTH), *[b""] * ((spare - 1) // 2), *pages[0]]]


def _with_dice(title: Rows, body: DiceCall | Notice, total: int | None) -> list[Rows]:
    text = centred(lines(body.text))
    dice = tray(body.dice, total, WIDTH, ROWS - len(title) - len(text))
    return _titled(title, [*map(centred, dice), *([row] for row in text)])


def _titled(title: Rows, blocks: list[Rows]) -> list[Rows]:
    if len(title) != 1 or sum(map(len, blocks)) < ROWS - 2:
        return _ruled(paged([*([row] for row in centred(title)), *blocks]))
    # A full page has no row for a rule, so the title's own parts it from the strip.
    wing = rule((WIDTH - len(title[0])) // 2 - 3)
    return paged([centred([spaced((wing, title[0], wing), 3)]), *blocks])


def _places(place: int, count: int) -> bytes:
    if count > MOST_PLACES:
        return shapes.tiny(f"{place}/{count}")
    dots = (shapes.PLACE_HERE if n == place else shapes.PLACE_OTHER for n in range(1, count + 1))
    return spaced(dots, 1) if count > 1 else b""


def _bar(menu: Menu) -> Rows:
    """A rule that carries whose choice it is, its place in the menu and its chance."""
    places = _places(menu.place, menu.count)
    left, right = spaced((write(menu.seat), places), 4), write(menu.chance, bold=True)
    spare = WIDTH - len(spaced((left, b"\0", right), 3)) + 1
    if spare < 0:
        return [*lines(menu.seat), *lines(menu.chance), spaced((places, rule(WIDTH)), 3)[:WIDTH]]
    return [spaced((left, rule(spare), right), 3)]


def _menu(menu: Menu) -> list[Rows]:
    facts = lines(*menu.facts)
    choice = _bar(menu) + heading(menu.label, shapes.POINTER)
    detail = lines(menu.detail)
    if not facts and len(choice) + len(detail) < ROWS and len(detail) <= 3:
        choice.insert(1, b"")
    choice += detail
    room = ROWS - len(choice)
    if room < 1:
        return flowed(choice) + (flowed(facts) if facts else [])
    # The choice holds still, while facts that do not all fit take turns above it.
    turns = [facts[at : at + room] for at in range(0, len(facts), room)] or [[]]
    return [turn + [b""] * (len(turns[0]) - len(turn)) + choice for turn in turns]


def _banner(banner: Banner) -> list[Rows]:
    facts = lines(*banner.facts)
    if emblem := shapes.emblem(banner.emblem):
        width = WIDTH - len(emblem) - 5
        text = lines(banner.text, width=width)
        words = [*wrap(banner.title, width, bold=True), *text]
        if len(words) + len(facts) >= ROWS:
            words = heading(banner.title, width=width) + text
        height = max(len(words), 3)
        if height + len(facts) <= ROWS:
            picture = shapes.rows([column << (height - 3) * 4 for column in emblem], height)
            words = [b""] * ((height - len(words)) // 2) + words + [b""] * height
            widest = max(map(len, words))
            beside = zip(picture, words, strict=False)
            both = (left + bytes(5) + right.ljust(widest, b"\0") for left, right in beside)
            return _ruled([facts + centred(both)])
    title, text = heading(banner.title), centred(lines(banner.text))
    if facts:
        return _ruled(flowed(facts + centred(title) + text))
    return _titled(title, [[row] for row in text])
