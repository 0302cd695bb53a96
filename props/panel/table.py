"""What the table display is told. This is its allow-list: nothing else leaves for the table.

It is not given the prop's screen, which may show what only one seat knows.
"""

from props.console import logbook, rolling, scenes
from props.controller.snapshot import Snapshot
from props.model.event import TABLE
from props.model.phase import IN_PLAY, Phase
from props.model.scene import Die, Strip
from props.model.text import say
from props.panel.views import Parts
from props.propfile.prop import Prop
from props.rules.dice import ListedDice


def table(prop: Prop, snapshot: Snapshot) -> Parts:
    state, words = snapshot.state, prop.words
    view = None if state.game is None else prop.game.view(state.game, TABLE)
    live = view if state.phase is Phase.RUNNING else None
    if live:
        task = words(live.task)
    elif state.phase is Phase.READY:
        task = prop.file.briefing
    else:
        task = words(say(f"screen.{state.phase}"))
    told = (e for e in reversed(snapshot.log) if e.event.notice and e.event.seen_by(TABLE))
    news = next(told, None) if state.phase in IN_PLAY else None
    return {
        "name": prop.file.name,
        "strip": Strip(
            words(live.status if live else say(f"phase.{state.phase}")),
            bool(live and live.alert),
            view.progress if view else None,
            scenes.clock_text(prop, state),
        ),
        "task": task,
        "facts": [words(text) for text in view.details or view.facts] if view else [],
        "roll": _roll(prop, snapshot) if live else None,
        "news": news and {"text": news.line, "success": news.event.success},
    }


def _roll(prop: Prop, snapshot: Snapshot) -> Parts | None:
    """The roll that waits, as far as its dice have been pressed, or else the last one."""
    attempt = snapshot.state.attempt
    if attempt and not attempt.roll.hidden:
        roll, total, left = attempt.roll, None, rolling.wanted(attempt)
        dice = [
            Die(sides, attempt.drawn[n][: attempt.shown[n]], n in left)
            for n, sides in enumerate(roll.dice)
        ]
    else:
        events = (entry.event for entry in reversed(snapshot.log))
        last = next((e.rolled for e in events if e.name == "rolled" and e.seen_by(TABLE)), None)
        if last is None:
            return None
        roll, total, faces = last.roll, last.throw.total, last.throw.faces
        dice = list(map(Die, roll.dice, ListedDice(faces).by_die(roll) if faces else []))
    return {"title": logbook.roll_title(prop, roll, named=True), "dice": dice, "total": total}
