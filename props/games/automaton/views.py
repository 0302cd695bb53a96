"""What the screens say of the automaton, and of each choice."""

from props.games.automaton import actions as act
from props.games.automaton.service import Service
from props.games.automaton.state import State
from props.model.action import Action
from props.model.text import Text, say
from props.model.view import Choice, View
from props.rules.automaton import running
from props.rules.automaton.damage import DAY, REPAIR_DIFFICULTY, Harm, money
from props.rules.automaton.resolution import chance_to_pass


def view(service: Service, state: State, *, over: bool) -> View:
    settings = service.settings
    mood = "done" if over else _mood(service, state)
    return View(
        say(f"status.{mood}"),
        say(f"task.{mood}"),
        alert=mood in ("wrecked", "knocked-out", "stopped", "alarm", "hurt"),
        progress=(sum(step in state.done for step in settings.goal), len(settings.goal))
        if settings.goal
        else None,
        facts=() if state.order else _facts(service, state),
        details=_details(service, state),
        # The key would turn in a damaged machine, but a later repair would stop it again.
        wants_key=state.stopped and not (state.wrecked or state.wounds or over),
    )


def _mood(service: Service, state: State) -> str:
    moods = {
        "wrecked": state.wrecked,
        "knocked-out": state.wakes_at is not None,
        "stopped": state.stopped,
        "thinking": state.answers_at is not None,
        "working": state.order,
        "alarm": state.alarm,
        "stranger": not state.known,
        "hurt": state.wounds,
        "upset": state.upset,
    }
    return next((mood for mood, holds in moods.items() if holds), "ready")


def _facts(service: Service, state: State) -> tuple[Text, ...]:
    facts = [say(f"harm.{harm}") for harm in state.harms[:1] if harm is not Harm.BRUISED]
    if state.eyes.dead and service.works.design.eyes:
        facts.append(say("fact.blind"))
    orders = (service.settings.orders[name] for name in service.open_orders(state.done))
    if state.wounds and any(order.delicate for order in orders):
        facts.append(say("fact.mend"))
    elif state.stopped and not state.wrecked:
        facts.append(say("fact.key"))
    elif not state.known:
        facts.append(say("fact.stranger"))
    elif service.works.full and state.able:
        facts.append(say("fact.power", minutes=state.power))
    return tuple(facts)


def _details(service: Service, state: State) -> tuple[Text, ...]:
    machine = service.works.machine
    ratings = (say("fact.rating", name=name, rating=it) for name, it in service.ratings.items())
    details = [
        say("fact.machine", name=machine.design.name, ratings=tuple(ratings)),
        say("fact.engine", reliability=machine.reliability, seconds=machine.reaction_time),
        say("fact.mechanic", rating=state.mechanic + state.tool, spent=money(state.spent)),
    ]
    if machine.lift:
        details.append(say("fact.lift", lift=machine.lift))
    if state.harms:
        details.append(say("fact.harms", harms=tuple(say(f"harm.{it}") for it in state.harms)))
    if running.sees(machine.design, state.eyes):
        thirst, age = state.eyes.since_saline // DAY, state.eyes.since_refurbished // DAY
        details.append(say("fact.eyes", thirst=thirst, age=age))
    return tuple(details)


def describe(service: Service, state: State, action: Action) -> Choice:
    match action:
        case act.Give(name):
            order = service.settings.orders[name]
            lasts = service.works.lasts(state, order.minutes)
            hint = say(f"order.{name}.hint")
            detail = say(
                "detail.order" if lasts else "detail.too-long", hint=hint, minutes=order.minutes
            )
            chance = service.chance(service.job(order, state.done, state.wounds)) if lasts else 0.0
            return Choice(say(f"order.{name}"), detail if service.works.full else hint, chance)
        case act.Prove(name):
            sign = service.settings.proofs[name].sign
            return Choice(say(f"proof.{name}"), say(f"detail.{sign}"))
        case act.Repair(harm):
            chance = chance_to_pass(state.mechanic + state.tool, REPAIR_DIFFICULTY[Harm(harm)])
            return Choice(say(f"harm.{harm}.mend"), say(f"harm.{harm}.mending"), chance)
    cost = money(running.refurbishment(service.works.design))
    return Choice(say(f"action.{action.tag()}"), say(f"detail.{action.tag()}", cost=cost))
