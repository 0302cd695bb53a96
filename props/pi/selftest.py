"""Walks a builder through every pixel, switch and relay of a prop, and a card."""

from collections.abc import Callable, Iterator
from functools import partial

from hal.display import BLANK
from hal.errors import HardwareError
from hal.header import HEADER
from hal.latch import ExitLatch
from hal.reader.link import Link
from hal.switches import Switch
from props.model.fields import SECOND
from props.model.inputs import Fed, Input, Misread
from props.model.scene import Banner, Scene, Strip
from props.model.text import say
from props.pi.builders import Builder
from props.pi.findings import Finding, finding
from props.propfile.hardware import Relay
from props.propfile.prop import Prop
from props.screen.draw import pages

PATIENCE = 30 * SECOND
PAINTING = SECOND // 2  # a whole frame on a slow bus, with luma still to be imported
ALL_LIT = b"\xff" * len(BLANK)


def _place(pin: int) -> str:
    return f"GPIO {pin} (header pin {HEADER[pin]})"


class SelfTest:
    def __init__(self, prop: Prop, builder: Builder) -> None:
        self._prop, self._builder, self._rig = prop, builder, builder.rig

    def walk(self) -> Iterator[Finding]:
        for subject, check in self._checks():
            yield finding(subject, check)

    def _checks(self) -> Iterator[tuple[str, Callable[[], str]]]:
        rig = self._rig
        yield "display", self._display
        for switch in rig.switches.wired:
            yield switch.name, partial(self._switch, switch)
        for name, relay in self._prop.relays_of_kind("effect", "lock").items():
            yield name, partial(self._relay, name, relay)
        if rig.latch and (loop := self._prop.file.emergency):
            yield "emergency loop", partial(self._emergency, rig.latch, loop.pin)
            if self._prop.relays_of_kind("exit-lock"):
                yield "exit locks", partial(self._exit_locks, rig.latch, loop.pin)
        if rig.reader:
            yield "card reader", partial(self._card, rig.reader)

    def _show(self, title: str, text: str) -> bytes:
        frame = pages(Scene(Strip("Self-test"), Banner(title, text)))[0]
        self._rig.display.activity()
        self._rig.display.show(frame)
        return frame

    def _tell(self, words: str) -> None:
        """On the prop's screen too, since the builder may be standing at it."""
        self._show("Your turn", words)
        self._builder.tell(words)

    def _expect(self, happened: Callable[[], bool], otherwise: str) -> None:
        if not self._builder.wait(happened, PATIENCE):
            raise HardwareError(otherwise)

    def _display(self) -> str:
        display = self._rig.display
        upright = self._show("This way up", "")
        looks = (
            (ALL_LIT, "Is every pixel lit?", "Check its wires, or try another `controller`."),
            (BLANK, "Is every pixel dark?", 'Speckles at one edge mean `controller = "sh1106"`.'),
            (upright, 'Does it read "This way up"?', "Change `upside_down` under [display]."),
        )
        for frame, question, cure in looks:
            display.activity()
            display.show(frame)
            if self._builder.wait(lambda: display.fault is not None, PAINTING):
                raise HardwareError(display.fault)
            if not self._builder.sees(frame, question):
                raise HardwareError(display.fault or cure)
        return "Every pixel lights and darkens."

    def _switch(self, switch: Switch) -> str:
        switches, name, place = self._rig.switches, switch.name, _place(switch.pin)
        before = switches.closed
        if switch.momentary and before[name]:
            raise HardwareError(f"{place} is closed already. Use the normally open contact.")
        self._tell(
            f"Press {name}, and let go."
            if switch.momentary
            else f"Work the {name}, and put it back."
        )
        moved: list[Switch] = []

        def any_moved() -> bool:
            closed = switches.closed
            moved[:] = [each for each in switches.wired if closed[each.name] != before[each.name]]
            return bool(moved)

        self._builder.work(switch.pin, not before[name])
        came = self._builder.wait(any_moved, PATIENCE)
        self._builder.work(switch.pin, before[name])
        if not came:
            raise HardwareError(f"Nothing came. Wire one contact to {place}, the other to ground.")
        self._expect(lambda: switches.closed == before, "It did not come back. Is it stuck?")
        if other := next((each for each in moved if each != switch), None):
            raise HardwareError(
                f"That was {other.name}, on {_place(other.pin)}. Move it to {place}."
            )
        return f"It opens and closes on {place}."

    def _relay(self, name: str, relay: Relay) -> str:
        relays, builder = self._rig.relays, self._builder
        self._show("Relay", name)
        if not builder.allows(f"Power {name} for a moment?"):
            raise HardwareError("It was left untested.")
        relays.pulse(name, min(relay.pulse, SECOND))
        builder.wait(lambda: not relays.pulsing, PATIENCE)
        if relays.fault or not builder.saw_pulse(relay, f"Did {name} come on, and go off again?"):
            raise HardwareError(relays.fault or _relay_cure(relay))
        return f"It follows {_place(relay.pin)}."

    def _emergency(self, latch: ExitLatch, pin: int) -> str:
        if latch.emergency:
            raise HardwareError(
                f"It is open. Reset the button, and wire its normally closed contact from "
                f"{_place(pin)} to ground."
            )
        self._break_loop(latch, pin)
        return f"It opens and closes on {_place(pin)}."

    def _break_loop(self, latch: ExitLatch, pin: int) -> None:
        self._tell("Press the emergency button.")
        self._builder.work(pin, False)
        self._expect(lambda: latch.emergency, "The loop did not open. Is the button in series?")
        self._tell("Reset the emergency button.")
        self._builder.work(pin, True)
        self._expect(lambda: not latch.emergency, "The loop did not close again.")

    def _exit_locks(self, latch: ExitLatch, pin: int) -> str:
        # The wiring is not yet proved, so nobody may be behind a shut door.
        if not self._builder.allows("Is every exit propped open, so that its lock can be powered?"):
            raise HardwareError("They were left untested.")
        if not latch.arm(latch.ticket()):
            raise HardwareError("They cannot be powered until the emergency loop is mended.")
        try:
            self._exits_are(True, "Is {} holding?")
            self._break_loop(latch, pin)
            self._exits_are(False, "Has {} let go, and stayed off?")
        finally:
            latch.release("the self-test ended")
        return "They hold, and the emergency button opens them."

    def _exits_are(self, energised: bool, question: str) -> None:
        for name, relay in self._prop.relays_of_kind("exit-lock").items():
            if not self._builder.finds(relay, energised, question.format(name)):
                raise HardwareError(f"{name} is not safe to use. {_relay_cure(relay)}")

    def _card(self, reader: Link) -> str:
        arrivals = self._builder.arrivals

        def swipes() -> list[Input]:
            return [each for each in list(arrivals) if isinstance(each, Fed | Misread)]

        for early in swipes():  # an unacknowledged card would hold up the next
            if isinstance(early, Fed):
                reader.acknowledge(early.receipt)
        arrivals.clear()
        self._tell("Feed one of the prop's cards.")
        self._builder.feed()
        self._builder.wait(lambda: bool(swipes() or reader.fault), PATIENCE)
        match swipes():
            case [Fed(card=card, receipt=receipt), *_]:
                reader.acknowledge(receipt)
                if name := self._prop.card_read_as(card):
                    return f"It read {self._prop.card_title(name)}."
                raise HardwareError(f"It read {card}, which is not under [cards] in the prop file.")
            case [Misread(reason=reason), *_]:
                raise HardwareError(self._prop.words(say(f"misread.{reason}")).replace("\n", ". "))
        raise HardwareError(reader.fault or "No card came. Try `engineroom reader`.")


def _relay_cure(relay: Relay) -> str:
    return (
        f"Check its supply and the wire to {_place(relay.pin)}. If it works the wrong way round, "
        f"use its NO contact, or set `active_high = {str(not relay.active_high).lower()}`."
    )
