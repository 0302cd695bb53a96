# mypy: disable-error-code="import-not-found", allow-subclassing-any
"""The `mpf` command, kept off the network. For each number typed, it times that many switches."""

import json
import socket
import sys
import threading
import time

from mpf.commands import run_from_command_line
from mpf.core.custom_code import CustomCode

GAP_S = 0.003


class Probe(CustomCode):
    def on_load(self) -> None:
        self.machine.events.add_handler("reset_complete", self._ready)

    def _ready(self, **kwargs: object) -> None:
        print("MPF is ready.")
        threading.Thread(target=self._obey, daemon=True).start()

    def _obey(self) -> None:
        self._moved = threading.Event()
        driver = self.machine.coils["lamp"].hw_driver
        driver.enable, driver.disable = lambda *_: self._move(1), lambda: self._move(0)
        for turn, line in enumerate(sys.stdin):
            print(f"Turn {turn}:", json.dumps([self._time(1 - n % 2) for n in range(int(line))]))

    def _move(self, level: int) -> None:
        self._moved_at, self._level = time.perf_counter(), level
        self._moved.set()

    def _time(self, level: int) -> float:
        machine = self.machine
        number, platform = machine.switches["lid"].hw_switch.number, machine.default_platform
        time.sleep(GAP_S)
        self._moved.clear()
        began = time.perf_counter()
        machine.clock.loop.call_soon_threadsafe(
            machine.switch_controller.process_switch_by_num, number, level, platform
        )
        if not self._moved.wait(10) or self._level != level:
            machine.stop("The driver did not follow.")
        return (self._moved_at - began) * 1000


def _refuse(*_: object) -> None:
    raise PermissionError("The benchmark keeps MPF off every socket.")


if __name__ == "__main__":
    for call in ("bind", "connect", "connect_ex", "sendto"):
        setattr(socket.socket, call, _refuse)
    run_from_command_line()
