"""A station in real time, with each device on a thread of its own."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Self

from hal.clock import MonotonicClock
from hal.pump import Device, Polled, Pump
from props.controller.live import PATIENCE_S
from props.controller.rig import Hardware
from props.controller.simulator import Hands, Simulator
from props.links.line import Line
from props.links.station import Station
from props.propfile.links import Address
from props.propfile.station import StationProp


class LiveStation:
    station: Station

    def __init__(self, prop: StationProp) -> None:
        self.prop, self.clock, self.on_leaving = prop, MonotonicClock(), ExitStack()

    def start(self, hardware: Hardware, watchdog: Polled | None = None) -> None:
        self.station = station = Station(self.prop, self.clock, hardware, watchdog)
        self.on_leaving.callback(station.rig.close)
        for name, device in {**station.rig.devices, "station": station}.items():
            self._pump(name, device)

    def simulate(self, watchdog: Polled | None = None) -> None:
        simulator = Simulator(self.prop)
        self.on_leaving.callback(simulator.close)
        if simulator.reader:
            self._pump("simulated reader", simulator.reader)
        self.start(simulator.hardware, watchdog)
        self.station.hands = Hands(self.prop, simulator, self.station.rig, self._wait)

    def join(self, line: Line) -> None:
        self.station.join(line)
        self._pump("line", line)

    def dial(self, address: Address) -> None:
        from props.links.broker import BrokerLine, login

        own = self.prop.own
        way_in = login(own.mqtt, address, self.prop.path)
        line = BrokerLine(way_in, f"engineroom/{own.host}/{own.seat}")
        self.on_leaving.callback(line.close)
        self.join(line)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if hasattr(self, "station"):
            self.station.stop()
        self.on_leaving.close()

    def _pump(self, name: str, device: Device) -> None:
        pump = Pump(name, device, self.clock)
        self.on_leaving.callback(pump.stop)
        pump.start()

    def _wait(self, done: Callable[[], bool]) -> None:
        give_up = time.monotonic() + PATIENCE_S
        while (not done() or self.station.busy) and time.monotonic() < give_up:
            time.sleep(0.001)
