"""Memory and idle CPU."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing

from bench.kit import samples
from bench.kit.clients import Browser
from bench.kit.places import Folders
from bench.kit.running import as_on_a_pi, broker, mpf, simulated
from bench.results import Row

IDLE_S = 20  # two of the display's repaints


def measure(folders: Folders) -> Iterator[Row]:
    disk = folders.disk
    with ExitStack() as stack:
        enter = stack.enter_context
        linked = ("--broker", f"127.0.0.1:{enter(broker(disk))}")
        wired = samples.prop_file(disk / "wired.toml", enter(samples.silent_reader()))
        plain = samples.prop_file(disk / "plain.toml")
        locking = samples.prop_file(disk / "locking.toml", samples.EXIT_LOCK, top='id = "locking"')
        saved = samples.journal(plain, disk / "saved", 10_000)

        peer = enter(mpf(disk))
        bare = enter(as_on_a_pi(wired, disk / "bare", "--no-panel"))
        loud = enter(as_on_a_pi(wired, disk / "loud", "--no-panel", SOUND="1"))
        full = enter(as_on_a_pi(wired, saved, *linked, SOUND="1"))
        locked = enter(simulated(locking, disk / "locked", *linked))
        peer.says("MPF is ready")
        bare.says("picture is lit")
        for program in (full, locked):
            with closing(Browser(program.port())) as browser:
                for path in ("/operator", "/api/history", "/api/screen.png"):
                    browser.fetch(path)
                browser.first_line("/api/operator")
        with closing(Browser(locked.port())) as browser:
            browser.fetch("/api/command", command="start")

        time.sleep(2)
        before = {program: program.cpu_ms() for program in (peer, bare, full, locked)}
        time.sleep(IDLE_S)
        cpu = {each: (each.cpu_ms() - was) / (IDLE_S * 10) for each, was in before.items()}

        for work, ours in (("no panel", bare), ("no panel, with the sound driver", loud)):
            sizes = ours.resident_mib(), peer.resident_mib()
            yield Row(f"Memory, {work}", sizes[0], "MiB", "MPF", sizes[1], times=1)
        yield Row("Memory, with sound, panel and MQTT", full.resident_mib(), "MiB", under=60)
        yield Row(
            "Memory, with panel and MQTT under `--sim`", locked.resident_mib(), "MiB", under=60
        )
        yield Row("CPU between games, no panel", cpu[bare], "%", "MPF", cpu[peer], under=0.5)
        yield Row("CPU with the clock running, panel and MQTT", cpu[full], "%", under=0.5)
        yield Row("CPU, the same under `--sim` with an exit locked", cpu[locked], "%", under=0.5)
