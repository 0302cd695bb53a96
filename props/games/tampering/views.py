"""What the screen, the table and the menu say about a game of tampering."""

from props.games.tampering.actions import LetGo, Tamper
from props.games.tampering.play import named
from props.games.tampering.settings import CONDITIONS, RIVAL, TAMPERER, Effect, flag
from props.games.tampering.state import State
from props.games.tampering.workbench import Workbench
from props.model.action import Action
from props.model.phase import Phase
from props.model.text import Text, say
from props.model.view import Choice, View


def view(bench: Workbench, state: State, viewer: str, ending: Phase | None) -> View:
    troubles = {"lockdown": state.lockdown, "glitch": state.glitching, "combat": state.combat}
    status = next((name for name, stands in troubles.items() if stands), "working")
    needed = bench.needed
    return View(
        say(f"status.{status}"),
        _task(bench, state, ending),
        alert=status != "working",
        progress=(len(needed.intersection(state.conditions)), len(needed)) if needed else None,
        facts=_facts(bench, state, viewer if viewer in state.hands else state.acting),
        details=tuple(_construct(bench, state, name) for name in state.ratings),
        wants_key=state.lockdown,
    )


def _task(bench: Workbench, state: State, ending: Phase | None) -> Text:
    if ending:
        return say("task.won" if ending is Phase.SOLVED else "task.caught")
    if state.lockdown:
        return say("task.key")
    goal = tuple(
        say(
            "fact.condition",
            construct=named(job.construct),
            now=say(f"condition.{CONDITIONS[job.effect]}"),
        )
        for condition, job in bench.jobs[TAMPERER].items()
        if condition in bench.settings.goal
    )
    return say("task.goal", goal=goal) if goal else say("task.free")


def _facts(bench: Workbench, state: State, seat: str) -> tuple[Text, ...]:
    hand = state.hands[seat]
    facts = [say("fact.pool", dice=hand.pool)] if state.combat else []
    for name in bench.tools(state, seat):
        if uses := bench.settings.tools[name].uses:
            facts.append(say("fact.tool", tool=say(f"tool.{name}"), uses=uses - hand.tools[name]))
    for name, construct in bench.settings.constructs.items():
        in_sight = construct.distant and all(it in state.conditions for it in construct.behind)
        if seat == TAMPERER and in_sight and not bench.in_contact(state, name):
            facts.append(say("fact.distant", construct=named(name)))
    return tuple(facts)


def _construct(bench: Workbench, state: State, name: str) -> Text:
    now = [f"condition.{CONDITIONS[it]}" for it in Effect if flag(name, it) in state.conditions]
    if name in state.dead:
        now.append("fact.dead")
    elif not bench.in_contact(state, name):
        now.append("fact.hidden")
    if state.owners.get(name) == RIVAL:
        now.append("fact.rivals")
    rating = state.ratings[name]
    return say("fact.construct", construct=named(name), rating=rating, now=tuple(map(Text, now)))


def describe(bench: Workbench, state: State, seat: str, action: Action) -> Choice:
    match action:
        case Tamper(name, effect):
            label = say(f"effect.{effect}", construct=named(name))
            about = say(f"about.{name}")
            if state.owners.get(name) == seat:
                return Choice(label, say("choice.obeys", about=about))
            made = bench.attempt(state, seat, name)
            margin = bench.settings.constructs[name].margin_for(effect)
            need = made.needs(state.ratings[name] + margin)
            chance = bench.chance(state, seat, action)
            kind = "no-dice" if not made.dice else "attempt" if chance else "hopeless"
            return Choice(
                label, say(f"choice.{kind}", need=need, dice=made.dice, about=about), chance
            )
        case LetGo(name):
            return Choice(say("choice.let-go", construct=named(name)), say("choice.let-go.detail"))
    detail = say("choice.rest.detail" if state.combat else "choice.wait.detail")
    return Choice(say("choice.wait"), detail)
