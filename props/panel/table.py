"""What the table display is told. This is its allow-list: nothing else leaves for the table.

It is not given the prop's screen, which may show what only one seat knows.
"""

from props.console import logbook, rolling, scenes
from props.console.state import AnyAttempt
from props.controller.snapshot import Snapshot
from props.journal.history import Entry
from props.model.event import TABLE
from props.model.phase import Phase
from props.model.scene import Die, Strip
from props.model.text import say
from props.panel.feed import Parts, Picture
from props.panel.views import facts, log_line
from props.propfile.prop import Prop
from props.rules.dice import ListedDice


def table(prop: Prop, snapshot: Snapshot) -> Picture:
    state, words = snapshot.state, prop.words
    view = None if state.game is None else prop.game.view(state.game, TABLE)
    live = view if state.phase is Phase.RUNNING else None
    if live:
        task = words(live.task)
    elif state.phase is Phase.READY:
        task = prop.file.briefing
    else:
        task = words(say(f"screen.{state.phase}"))
    seen = [entry for entry in reversed(snapshot.log) if entry.event.seen_by(TABLE)]
    news = next((entry for entry in seen if entry.event.notice), None) if live else None
    parts: Parts = {
        "name": prop.file.name,
        "strip": Strip(
            words(live.status if live else say(f"phase.{state.phase}")),
            bool(live and live.alert),
            view.progress if view else None,
            scenes.clock_text(prop, state),
        ),
        "task": task,
        "facts": facts(prop, view),
        "roll": _roll(prop, state.attempt, seen) if live else None,
        "news": news and {part: log_line(prop, news)[part] for part in ("text", "success")},
    }
    return Picture(parts)


def _roll(prop: Prop, attempt: AnyAttempt | None, seen: list[Entry]) -> Parts | None:
    """The roll that waits, as far as it has been pressed, or else that of the latest news."""
    if attempt and not attempt.roll.hidden:
        roll, total, left = attempt.roll, None, rolling.wanted(attempt)
        dice = [
            Die(sides, attempt.drawn[n][: attempt.shown[n]], n in left)
            for n, sides in enumerate(roll.dice)
        ]
    else:
        last = next((entry.event.rolled for entry in seen if entry.event.notice), None)
        if last is None:
            return None
        roll, total, faces = last.roll, last.throw.total, last.throw.faces
        dice = list(map(Die, roll.dice, ListedDice(faces).by_die(roll) if faces else []))
    return {"title": logbook.roll_title(prop, roll, named=True), "dice": dice, "total": total}
