"""What each action does to a game of tampering."""

from msgspec.structs import replace

from props.games.tampering import actions as do
from props.games.tampering.settings import CONDITIONS, REVERSE, RIVAL, TAMPERER, Effect, flag
from props.games.tampering.state import Hand, State
from props.games.tampering.workbench import Workbench
from props.model.action import Action, TakeBoon, TakeCharacter, TurnKey
from props.model.errors import Refused
from props.model.game import Turn
from props.model.text import Text, say
from props.rules.tampering.tamper import Outcome, judge, rate


def named(construct: str) -> Text:
    return say(f"construct.{construct}")


class Play:
    """Applies one action, leaving the result in `state`."""

    def __init__(self, bench: Workbench, state: State, turn: Turn) -> None:
        self.bench, self.settings = bench, bench.settings
        self.state, self.turn = state, turn

    def apply(self, action: Action) -> State:
        before = self.state.conditions
        match action:
            case do.Tamper():
                self.tamper(self.state.acting, action)
                self.end_turn()
            case do.LetGo(construct):
                self.hand_over(construct, None)
                self.turn.announce("let-go", construct=named(construct))
            case do.Wait():
                seat = self.state.acting
                self.set_hand(seat, pool=self.bench.character(self.state, seat).pool)
                self.end_turn()
            case do.Rate():
                self.rate()
            case do.Settle():
                glitching = self.state.glitching.items()
                self.set(glitching={name: end for name, end in glitching if end > self.turn.now})
            case TurnKey():
                self.turn_key()
            case TakeBoon(tool):
                self.take_tool(tool)
            case TakeCharacter(name):
                self.take_character(name)
            case _:
                self.referee(action)
        if any(
            it in self.state.conditions and it not in before for it in self.settings.lockdown_on
        ):
            self.lock_down()
        if self.state.acting == RIVAL and self.bench.rival_stopped(self.state):
            self.end_turn()
        return self.state

    def set(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)

    def set_hand(self, seat: str, **changes: object) -> None:
        self.set(hands=self.state.hands | {seat: replace(self.state.hands[seat], **changes)})

    def end_turn(self) -> None:
        if self.state.acting == TAMPERER and self.rival_has_a_turn():
            self.set(acting=RIVAL)
        else:
            self.set(acting=TAMPERER, round=self.state.round + 1)

    def rival_has_a_turn(self) -> bool:
        """A person always gets the turn; the prop takes it only when it has something to do."""
        rival, state = self.settings.rival, self.state
        if rival is None or self.bench.rival_stopped(state):
            return False
        spent = state.combat and not state.hands[RIVAL].pool
        return rival.played_by == "person" or spent or bool(self.bench.open_jobs(state, RIVAL))

    def tamper(self, seat: str, job: do.Tamper) -> None:
        name, effect = job.construct, job.effect
        if self.state.owners.get(name) == seat:
            self.bring_about(name, effect)
            self.turn.announce("obeyed", construct=named(name), now=_now(effect))
            return
        made, rating = self.bench.attempt(self.state, seat, name), self.state.ratings[name]
        self.spend(seat, name)
        construct = self.settings.constructs[name]
        total = made.roll(self.turn.dice, seat, "tamper", rating + construct.margin_for(effect))
        outcome = judge(total - rating, construct.mind)
        if outcome is Outcome.PWNED and not self.bench.can_take(self.state, name):
            outcome = Outcome.SUCCESS
        if outcome is Outcome.PARTIAL:
            self.tie(seat, job)
        elif outcome is Outcome.PWNED or (outcome is Outcome.SUCCESS and effect in REVERSE):
            self.succeed(seat, job, pwned=outcome is Outcome.PWNED)
        else:
            self.fail(seat, name)

    def spend(self, seat: str, name: str) -> None:
        hand = self.state.hands[seat]
        tool = self.bench.best_tool(self.state, seat, name)
        self.set_hand(
            seat,
            target=name,
            attempts=hand.attempts + 1 if hand.target == name else 1,
            pool=hand.pool - self.state.combat,
            tools=hand.tools | {tool: hand.tools[tool] + 1} if tool else hand.tools,
        )

    def succeed(self, seat: str, job: do.Tamper, *, pwned: bool) -> None:
        name, effect = job.construct, job.effect
        self.set_hand(seat, target="", attempts=0)
        if effect in REVERSE:
            self.bring_about(name, effect)
        event = "tampered" if seat == TAMPERER else "reversed"
        story = say(f"story.{flag(name, effect)}")
        self.turn.verdict(event, True, construct=named(name), now=_now(effect), story=story)
        if pwned:
            self.hand_over(name, seat)
            event = "pwned" if seat == TAMPERER else "lost-control"
            tell = self.turn.announce if effect in REVERSE else self.turn.log
            tell(event, construct=named(name))

    def fail(self, seat: str, name: str) -> None:
        if seat == RIVAL:
            self.turn.verdict("held", False, construct=named(name), who=say("seat.rival"))
            return
        gain = self.bench.attempt(self.state, seat, name).plus
        gain -= self.bench.attempt(self.state, seat, name, later=-1).plus
        tip = say("tip.learning", gain=gain) if gain else say("tip.none")
        self.turn.verdict("resisted", False, construct=named(name), tip=tip)

    def tie(self, seat: str, job: do.Tamper) -> None:
        name, condition = job.construct, flag(job.construct, job.effect)
        until = self.turn.now + self.settings.glitch_lasts
        self.set(glitching=self.state.glitching | {name: until})
        if condition in self.state.half_done:
            self.succeed(seat, job, pwned=False)
        elif self.settings.constructs[name].tie == "half" and job.effect in REVERSE:
            self.set(half_done=(*self.state.half_done, condition))
            self.turn.verdict("half-done", False, construct=named(name), now=_now(job.effect))
        else:
            self.turn.verdict("glitched", False, construct=named(name))

    def bring_about(self, name: str, effect: Effect) -> None:
        pair = flag(name, effect), flag(name, REVERSE[effect])
        self.set(
            conditions=(*_without(self.state.conditions, *pair), pair[0]),
            half_done=_without(self.state.half_done, *pair),
        )

    def hand_over(self, name: str, owner: str | None) -> None:
        pwned = flag(name, Effect.SEIZE)
        owners = {it: seat for it, seat in self.state.owners.items() if it != name}
        self.set(
            owners=owners | {name: owner} if owner else owners,
            conditions=_without(self.state.conditions, pwned) + (pwned,) * (owner == TAMPERER),
        )

    def rate(self) -> None:
        for name, construct in self.settings.constructs.items():
            if name not in self.state.ratings:
                rating = rate(self.turn.dice, construct.made_by, construct.kind)
                self.set_rating(name, rating)

    def set_rating(self, name: str, rating: int) -> None:
        self.set(ratings=self.state.ratings | {name: rating})
        self.turn.log("rated", construct=named(name), rating=rating)

    def take_tool(self, name: str) -> None:
        held = self.state.hands[TAMPERER].tools
        if name in held:
            raise Refused("tool-had", tool=say(f"tool.{name}"))
        self.set_hand(TAMPERER, tools=held | {name: 0})
        tool = self.settings.tools[name]
        self.turn.announce(
            "tool",
            tool=say(f"tool.{name}"),
            dice=say("tool-dice", dice=tool.dice, kind=say(f"kind.{tool.kind}"))
            if tool.dice
            else "",
            beam=say("tool-beam") if tool.beam else "",
            uses=say("tool-uses", uses=tool.uses) if tool.uses else "",
        )

    def take_character(self, name: str) -> None:
        """Tools stay on the bench, but the scientist's run was the last character's."""
        character, hand = self.settings.characters[name], self.state.hands[TAMPERER]
        pool = min(hand.pool, character.pool) if self.state.combat else character.pool
        tools = dict.fromkeys(character.tools, 0) | hand.tools
        self.set(hands=self.state.hands | {TAMPERER: Hand(pool, tools, name)})
        self.turn.announce("character", character=say(f"character.{name}"))

    def lock_down(self) -> None:
        if not self.state.lockdown:
            self.set(lockdown=True)
            self.turn.announce("locked-down")

    def turn_key(self) -> None:
        if not self.state.lockdown:
            raise Refused("no-lockdown")
        self.set(lockdown=False)
        self.turn.announce("restored")

    def referee(self, action: Action) -> None:
        match action:
            case do.Impose(name, effect):
                self.impose(name, effect)
            case do.SetRating(name, rating):
                self.set_rating(name, rating)
            case do.Contact(name, touching):
                self.set(contact=self.state.contact | {name: touching})
            case do.Kill(name):
                self.hand_over(name, None)
                self.set(dead=(*_without(self.state.dead, name), name))
                self.turn.announce("killed", construct=named(name))
            case do.SetPool(side, dice):
                self.set_hand(side, pool=dice)
            case do.Alarm():
                self.set(combat=True)
                self.turn.announce("combat")
            case do.StandDown():
                self.set(combat=False)
                self.turn.announce("stood-down")
            case do.Lockdown():
                self.lock_down()
            case do.Caught():
                self.set(caught=True)

    def impose(self, name: str, effect: Effect) -> None:
        effects = self.settings.constructs[name].effects
        if effect is Effect.SEIZE:
            self.hand_over(name, TAMPERER)
        elif effect in effects or REVERSE[effect] in effects:
            self.bring_about(name, effect)
        else:
            raise Refused("no-such-effect", construct=named(name), now=_now(effect))
        self.turn.announce("imposed", construct=named(name), now=_now(effect))


def _now(effect: Effect) -> Text:
    return say(f"condition.{CONDITIONS[effect]}")


def _without(names: tuple[str, ...], *gone: str) -> tuple[str, ...]:
    return tuple(name for name in names if name not in gone)
