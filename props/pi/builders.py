"""The self-test's hands and eyes: a person at a real prop, or a stand-in at a simulated one."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable

import click

from hal.clock import Clock, MonotonicClock, VirtualClock
from hal.errors import HardwareError
from hal.pump import Device, Polled, Pump, VirtualPump
from hal.reader.simulated import Lockstep
from props.controller.rig import Hardware, Rig, real_hardware, resting_levels
from props.controller.simulator import Simulator
from props.model.inputs import Input
from props.pi import service, system
from props.pi.guard import Guard
from props.propfile.hardware import Relay
from props.propfile.prop import Prop

GLANCE_MS = 5


class Builder(ABC):
    def __init__(self, prop: Prop, clock: Clock, hardware: Hardware) -> None:
        self.arrivals: list[Input] = []
        self.rig = Rig(prop, clock, hardware, self.arrivals.append)
        self._clock = clock

    def tell(self, words: str) -> None:
        click.echo(f"      {words}")

    def wait(self, happened: Callable[[], bool], ms: int) -> bool:
        give_up = self._clock.now() + ms
        while not happened():
            if self._clock.now() >= give_up:
                return False
            self._pause(GLANCE_MS)
        return True

    def close(self) -> None:
        self.rig.close()

    @abstractmethod
    def _pause(self, ms: int) -> None: ...

    @abstractmethod
    def work(self, pin: int, closed: bool) -> None: ...

    @abstractmethod
    def feed(self) -> None: ...

    @abstractmethod
    def allows(self, question: str) -> bool: ...

    @abstractmethod
    def sees(self, frame: bytes, question: str) -> bool: ...

    @abstractmethod
    def saw_pulse(self, relay: Relay, question: str) -> bool: ...

    @abstractmethod
    def finds(self, relay: Relay, energised: bool, question: str) -> bool: ...


class Person(Builder):
    def __init__(self, prop: Prop) -> None:
        # RPi.GPIO would let both have the pins.
        if system.run("systemctl", "is-active", service.SERVICE)[0]:
            raise HardwareError("The prop is running. Run `sudo systemctl stop engineroom` first.")
        clock, hardware = MonotonicClock(), real_hardware(prop)
        super().__init__(prop, clock, hardware)
        self._guard = Guard(hardware.pins.backend, resting_levels(prop))
        devices: dict[str, Device] = {**self.rig.devices, "guard": self._guard}
        self._pumps = [Pump(name, device, clock) for name, device in devices.items()]
        for pump in self._pumps:
            pump.start()

    def close(self) -> None:
        self.rig.rest()
        for pump in self._pumps:
            pump.stop()
        self._guard.dismiss()
        super().close()

    def _pause(self, ms: int) -> None:
        time.sleep(ms / 1000)

    def work(self, pin: int, closed: bool) -> None:
        """A person has been told what to do, and does it in their own time."""

    def feed(self) -> None:
        """Likewise."""

    def allows(self, question: str) -> bool:
        return click.confirm(f"      {question}", default=None)

    def sees(self, frame: bytes, question: str) -> bool:
        return self.allows(question)

    def saw_pulse(self, relay: Relay, question: str) -> bool:
        return self.allows(question)

    def finds(self, relay: Relay, energised: bool, question: str) -> bool:
        return self.allows(question)


class StandIn(Builder):
    """Works the simulated switches, and answers from the simulated pins and pixels."""

    def __init__(self, prop: Prop) -> None:
        clock, simulator = VirtualClock(), Simulator(prop)
        super().__init__(prop, clock, simulator.hardware)
        self._cards = list(prop.file.cards.values())
        self._simulator = simulator
        self.bench, self.panel, self.reader = simulator.bench, simulator.panel, simulator.reader
        devices: dict[str, Polled] = {**self.rig.devices}
        if self.reader and self.rig.reader:
            devices["reader"] = Lockstep(self.reader, self.rig.reader)
        self._pump = VirtualPump(clock, devices.values())

    def close(self) -> None:
        super().close()
        self._simulator.close()

    def _pause(self, ms: int) -> None:
        self._pump.run(ms)

    def work(self, pin: int, closed: bool) -> None:
        self.bench.bounce(pin, closed, self._pump)

    def feed(self) -> None:
        if self.reader:
            self.reader.feed(self._cards[0].number or str(self._cards[0].identifier))

    def allows(self, question: str) -> bool:
        return self._answer(question, True)

    def sees(self, frame: bytes, question: str) -> bool:
        return self._answer(question, self.panel.frame == frame)

    def saw_pulse(self, relay: Relay, question: str) -> bool:
        on = relay.active_high
        return self._answer(question, self.bench.history(relay.pin)[-2:] == [on, not on])

    def finds(self, relay: Relay, energised: bool, question: str) -> bool:
        powered = self.bench.level(relay.pin) == relay.active_high
        return self._answer(question, powered == energised)

    def _answer(self, question: str, yes: bool) -> bool:
        self.tell(f"{question} {'Yes' if yes else 'No'}.")
        return yes
