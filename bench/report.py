"""Writes results.json, and from it the tables in docs/performance.md."""

from collections.abc import Iterator

import msgspec

from bench.kit.places import ROOT
from bench.results import Part, Results, Row

RESULTS = ROOT / "bench" / "results.json"
PAGE = ROOT / "docs" / "performance.md"
BEGIN, END = "<!-- `make bench` writes from here -->", "<!-- to here -->"
HEADINGS = ("Work", "Engine Room", "Peer", "Ratio", "Target")


def recorded() -> dict[str, Part]:
    return msgspec.json.decode(RESULTS.read_bytes(), type=Results).parts if RESULTS.exists() else {}


def write(machine: dict[str, str], parts: dict[str, Part]) -> None:
    results = Results(machine, parts)
    RESULTS.write_bytes(msgspec.json.format(msgspec.json.encode(results), indent=1) + b"\n")
    page = PAGE.read_text()
    before, after = page[: page.index(BEGIN)], page[page.index(END) :]
    PAGE.write_text("\n".join([before + BEGIN, "", *_tables(results), after]))


def cells(row: Row) -> list[str]:
    target = ""
    if row.met is not None:
        aim = f"{row.times:g}x" if row.times else f"under {_figure(row.under, row.unit)}"
        target = f"{aim}: {'met' if row.met else '**missed**'}"
    peer = f"{row.peer}: {_figure(row.theirs, row.unit)}" if row.peer else ""
    ratio = "" if row.ratio is None else f"{row.ratio:,g}x"
    return [row.work, _figure(row.ours, row.unit), peer, ratio, target]


def _figure(amount: float | None, unit: str) -> str:
    return f"{amount:,g}{unit if unit in '%x' else f' {unit}'}"


def _tables(results: Results) -> Iterator[str]:
    judged = [(p, row) for p in results.parts.values() for row in p.rows if row.met is not None]
    missed = [f"- {part.title}: {row.work}" for part, row in judged if not row.met]
    yield (
        "Measured on {date}, on {cores} cores of an {processor}, with Python {python}. "
        "Peers: {peers}.\n"
    ).format_map(results.machine)
    yield f"Targets met: {len(judged) - len(missed)} of {len(judged)}." + " Missed:" * bool(missed)
    yield from ["", *missed] if missed else ()
    for name, part in results.parts.items():
        table = [list(HEADINGS), *map(cells, part.rows)]
        used = [n for n in range(len(HEADINGS)) if any(row[n] for row in table[1:])]
        heading, *rows = ("| " + " | ".join(row[n] for n in used) + " |" for row in table)
        yield from ("", f"### {part.title} (`{name}`)", "", heading, "|---" * len(used) + "|")
        yield from rows
    yield ""
