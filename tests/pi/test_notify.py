import os
import socket

import pytest

from hal.errors import HardwareError
from props.pi.notify import Notifier


@pytest.fixture(params=["a path", "an abstract name"])
def systemd(request, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    name = "notify" if request.param == "a path" else f"@engineroom-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(name.replace("@", "\0"))
        listener.settimeout(20)
        monkeypatch.setenv("NOTIFY_SOCKET", name)
        monkeypatch.setenv("WATCHDOG_USEC", "5000000")
        monkeypatch.setenv("WATCHDOG_PID", str(os.getpid()))
        yield listener


def test_it_feeds_the_watchdog_once_a_second_however_often_it_is_polled(systemd):
    notifier = Notifier()
    notifier.require_watchdog()
    notifier.ready()
    for now in range(2500):
        notifier.poll(now)
    notifier.stopping()
    heard = [systemd.recv(100) for _ in range(5)]
    assert heard == [b"READY=1", *[b"WATCHDOG=1"] * 3, b"STOPPING=1"]


def test_a_systemd_that_is_not_reading_does_not_stall_the_loop(systemd):
    notifier = Notifier()
    for second in range(2000):
        notifier.poll(second * 1000)
    assert notifier.deadline == 2_000_000


@pytest.mark.parametrize(
    "change",
    [
        ("NOTIFY_SOCKET", ""),
        ("WATCHDOG_PID", "0"),
        ("WATCHDOG_USEC", "0"),
        ("WATCHDOG_USEC", "30000000"),
    ],
)
def test_a_watchdog_that_is_absent_anothers_or_slow_is_not_enough(systemd, monkeypatch, change):
    monkeypatch.setenv(*change)
    with pytest.raises(HardwareError, match="engineroom install"):
        Notifier().require_watchdog()
