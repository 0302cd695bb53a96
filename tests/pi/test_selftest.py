import os
import signal
import subprocess
import sys
from contextlib import closing

import pytest

from hal.reader.frames import Rejection
from props.pi import selftest
from props.pi.builders import Person, StandIn
from props.pi.selftest import SelfTest
from props.propfile.loading import bundled_names, load
from tests.hal.parts import until
from tests.pi.pretend import engineroom


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(selftest, "PATIENCE", 2000)


@pytest.mark.parametrize("name", bundled_names())
def test_every_bundled_prop_passes_on_simulated_hardware(name):
    result, file = engineroom("selftest", name, "--sim"), load(name).file
    parts = 1 + len(file.buttons) + len(file.keys) + len(file.inputs) + len(file.operator)
    assert result.exit_code == 0
    assert result.output.count("\nok ") == parts + len(file.relays) + bool(file.cards)


@pytest.fixture
def builder(prop):
    with closing(StandIn(load(prop))) as builder:
        yield builder


def faults(prop, builder):
    walk = SelfTest(load(prop), builder).walk()
    found = {each.subject: each.words for each in walk if not each.well}
    assert not any(builder.rig.energised.values())
    return found


def rewire(builder, moves):
    work = builder.work
    builder.work = lambda pin, closed: work(moves.get(pin, pin), closed)


def test_a_sound_prop_has_its_exit_lock_powered_and_released(prop, builder):
    assert faults(prop, builder) == {}
    assert builder.bench.history(27) == [True, False]


def test_swapped_loose_and_shorted_wires_are_told_apart(prop, builder):
    rewire(builder, {6: 13, 13: 6, 26: 18})
    builder.bench.set(5, True)
    builder.wait(lambda: builder.rig.switches.closed["d6"], 100)
    found = faults(prop, builder)
    assert found.keys() == {"d6", "next", "go", "mill key"}
    assert "closed already" in found["d6"]
    assert "That was go, on GPIO 13 (header pin 33). Move it to GPIO 6" in found["next"]
    assert "Nothing came" in found["mill key"]


def test_an_emergency_button_that_does_nothing_leaves_the_exit_open(prop, builder):
    rewire(builder, {16: 18})
    assert faults(prop, builder).keys() == {"emergency loop", "exit locks"}
    assert builder.bench.history(27) == [True, False]


def test_nothing_is_powered_without_leave(prop, builder):
    builder.allows = lambda question: False
    assert len(faults(prop, builder)) == 5
    assert [builder.bench.history(pin) for pin in (22, 23, 24, 25, 27)] == [[]] * 5


def test_a_missing_display_and_reader_give_their_own_cures(prop, builder):
    builder.panel.set_plugged_in(False)
    builder.reader.unplug()
    found = faults(prop, builder)
    assert found.keys() == {"display", "card reader"}
    assert "Check its wires" in found["display"]


@pytest.mark.parametrize(
    ("swipe", "words"),
    [
        (lambda reader: reader.feed(9), "It read 9, which"),
        (lambda r: r.fumble(Rejection.FAST), "Too fast"),
    ],
)
def test_a_card_that_is_not_the_props_or_is_misread(prop, builder, swipe, words):
    builder.feed = lambda: swipe(builder.reader)
    assert words in faults(prop, builder)["card reader"]


@pytest.fixture
def at_the_prop(pi, monkeypatch, tmp_path):
    """A person at a prop on file pins, who works each switch when told to."""

    def work(person, pin, closed):
        (tmp_path / str(pin)).write_text("0" if closed else "1")

    monkeypatch.setenv("ENGINEROOM_PINS", f"file:{tmp_path}")
    monkeypatch.setattr(selftest, "PATIENCE", 30_000)
    monkeypatch.setattr(Person, "work", work)
    monkeypatch.setattr(SelfTest, "_display", lambda _: "There is no panel here.")
    (tmp_path / "16").write_text("0")


def test_a_person_who_walks_away_leaves_the_exit_open(pi, at_the_prop, prop, tmp_path):
    pi.command("systemctl", "inactive", fails=True)
    prop.write_text(prop.read_text().replace('"solved"\n', '"solved"\npulse = "10ms"\n', 1))
    result = engineroom("selftest", prop, typed="n\nn\nn\ny\nn\ny\n")
    assert "ok    mill key" in result.output
    assert "FAULT cabinet: Check its supply and the wire to GPIO 24" in result.output
    assert result.stdout.splitlines()[-1].strip().startswith("Is door holding?")
    assert (result.exit_code, (tmp_path / "27").read_text()) == (1, "0")


def test_it_will_not_share_the_pins_with_the_service(at_the_prop, prop, tmp_path):
    result = engineroom("selftest", prop)
    assert result.exit_code == 2
    assert "systemctl stop engineroom" in result.output
    assert not (tmp_path / "27").exists()


HOLD_THE_DOOR = """
import sys
from props.pi import builders, guard
from props.propfile.loading import load

guard.LONGEST_WATCHDOG_MS = int(sys.argv[2])
latch = builders.Person(load(sys.argv[1])).rig.latch
while not latch.arm(latch.ticket()):
    pass
print("Is door holding?", flush=True)
input()
"""


@pytest.mark.parametrize(("how", "patience"), [(signal.SIGKILL, 60_000), (signal.SIGSTOP, 2000)])
def test_a_self_test_that_is_killed_or_suspended_opens_the_exit(pi, prop, tmp_path, how, patience):
    pi.command("systemctl", "inactive", fails=True)
    (tmp_path / "16").write_text("0")
    door = tmp_path / "27"
    with subprocess.Popen(
        [sys.executable, "-c", HOLD_THE_DOOR, prop, str(patience)],
        env=os.environ | {"ENGINEROOM_PINS": f"file:{tmp_path}"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as test:
        try:
            assert test.stdout.readline() and door.read_text() == "1"
            test.send_signal(how)
            until(lambda: door.read_text() == "0")
        finally:
            test.kill()
