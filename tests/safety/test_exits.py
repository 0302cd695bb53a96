"""Every way to lock an exit, and every way to open one."""

import pytest
from click.testing import CliRunner

from props.cli import main
from props.controller.controller import LONGEST_QUEUE
from props.model.commands import command_from
from props.model.inputs import Fed, Ordered, Pressed
from tests.safety.parts import DOOR, EXIT, LOOP, full_disk, prop_file

CARDS = """
[cards.starter]
number = 11
command = "start"
[cards.opener]
number = 12
command = "release"
[inputs.lever]
pin = 4
[operator]
start = 18
release = 7
"""
ON_THE_LEVER = '[[cues]]\nwhen = "lever"\ncommand = "{}"'


def order(name, **parameters):
    return Ordered(command_from({"command": name, **parameters}), source="panel")


def ever_locked(room):
    return any(room.simulator.bench.history(DOOR))


@pytest.fixture
def room(open_room):
    return open_room(changes='start_on = ["go", "card"]' + EXIT + CARDS)


@pytest.fixture
def locked(room):
    room.do("command start; expect relay door on")
    return room


@pytest.mark.parametrize(
    "script",
    [
        "command start",
        "press start",
        "press go; command start",
        "command start; command release; command pause; command start",
        "command start; restart; command start",
        "command start; emergency on; emergency off; command start",
    ],
)
def test_an_operators_start_locks_it(room, script):
    room.do(f"{script}; expect running; wait 1m; expect relay door on")


@pytest.mark.parametrize(
    "script",
    [
        "press go",
        "card break-in",
        "card starter",
        "press go; card starter",
        "command feed card=starter",
        "command press button=go",
        "press go; command pause; command resume",
        "press go; command disable; command enable",
        "press go; command alarm; command undo",
        "emergency on; command start; emergency off",
    ],
)
def test_nothing_else_that_starts_a_game_locks_it(room, script):
    room.do(f"{script}; wait 1m; expect running")
    assert not ever_locked(room)
    assert room.snapshot.notes == ("The exit is open. Start locks it.",)


def test_a_cue_does_not_lock_it(open_room):
    room = open_room(changes=EXIT + CARDS + ON_THE_LEVER.format("start"))
    room.do("input lever on; expect running")
    assert not ever_locked(room)


def test_it_cannot_be_forced_or_pulsed(room):
    assert "exit lock" in room.command("force", relay="door", on=True)
    assert "exit lock" in room.command("pulse", relay="door")
    assert not ever_locked(room)


def test_a_restart_resumes_the_game_with_the_exit_open(locked):
    locked.do("restart; wait 1m; expect running")
    assert not ever_locked(locked)


def test_undoing_a_win_does_not_lock_it_again(locked):
    locked.do("play; expect solved; expect relay door off")
    locked.do("command undo; expect running; expect relay door off")


def test_a_repeated_start_or_one_for_another_game_does_not_lock_it(room):
    room.command("start", id="first")
    room.command("release")
    assert room.command("start", id="first") is None
    assert room.command("start", game=7)
    assert not room.relay("door")


@pytest.mark.parametrize(
    "script",
    [
        *(f"command {c}" for c in ("release", "reset", "restock", "disable", "solve", "fail")),
        "command pause; command release",
        "command pause; emergency on",
        "command release game=99",
        "command disable; command enable",
        "emergency on",
        "emergency on; emergency off",
        "press release",
        "card opener",
        "command feed card=opener",
        "wait 20m; expect failed",
        "command add-time seconds=-1200; expect failed",
    ],
)
def test_what_opens_it(locked, script):
    locked.do(f"{script}; expect relay door off; wait 1m; expect relay door off")


@pytest.mark.parametrize("command", ["release", "reset", "disable", "solve", "fail"])
def test_a_cue_opens_it(open_room, command):
    room = open_room(changes=EXIT + CARDS + ON_THE_LEVER.format(command))
    room.do("command start; expect relay door on; input lever on; expect relay door off")


def test_a_game_that_cues_begin_afresh_in_one_step_leaves_it_open(open_room):
    again = '\n[[cues]]\nwhen = "ready"\ncommand = "start"\n[[cues]]\nwhen = "reset"\nplay = "bell"'
    room = open_room(changes=EXIT + CARDS + ON_THE_LEVER.format("reset") + again)
    room.do("command start; input lever on; expect running; expect relay door off")


def test_a_pause_a_lockdown_and_another_games_reset_leave_it_locked(locked):
    locked.do("command lockdown; command pause; wait 1h")
    assert locked.command("reset", game=99)
    assert locked.relay("door")


def test_a_release_changes_nothing_else(locked):
    locked.do("command lockdown; command release; expect running; expect lockdown")


@pytest.mark.parametrize("opener", [order("release"), order("disable"), Fed(12)])
def test_a_start_queued_before_a_release_never_locks_it(room, opener):
    room.controller.submit(order("start"))
    room.send(opener)
    assert room.events("started")
    assert not ever_locked(room)


def test_a_start_queued_after_a_reset_locks_it(locked):
    locked.controller.submit(order("reset"))
    locked.do("command start; expect relay door on")


def test_a_release_waits_for_no_queue_however_full(locked):
    answers = [locked.controller.submit(Pressed("d4")) for _ in range(LONGEST_QUEUE + 1)]
    assert "busy" in answers[-1].result(0)
    locked.controller.submit(order("release"))
    assert not locked.relay("door")


@pytest.mark.parametrize("edges", [True, False])
def test_the_emergency_opens_it_within_50_ms_and_is_logged(locked, edges):
    locked.simulator.bench.set_edges(edges)
    locked.simulator.bench.set(LOOP, False)
    locked.wait(49)
    assert not locked.relay("door")
    assert locked.entries[-1].line == "The exit opened, because the emergency loop opened."
    assert "Close the emergency loop" in locked.snapshot.notes[0]


def test_a_full_disk_keeps_nobody_in(locked):
    with full_disk():
        locked.do("wait 20m; expect failed; expect fault journal; expect relay door off")


def test_a_timer_that_keeps_failing_opens_it_since_the_time_limit_cannot_come(locked, monkeypatch):
    monkeypatch.setattr("props.console.clock.tick", lambda *_: 1 / 0)
    locked.wait(20 * 60_000)
    assert "ZeroDivisionError" in locked.snapshot.health["game"]
    assert not locked.relay("door")


def test_a_stop_opens_it_and_no_start_locks_it_afterwards(locked):
    queued = locked.controller.submit(order("start"))
    locked.controller.stop()
    assert locked.command("start") == queued.result(0) == "The prop is stopping."
    assert not any(locked.snapshot.relays.values())
    assert not locked.relay("door")


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        (EXIT + 'on_while = ["running"]', "relays.door.on_while: An exit lock takes no condition"),
        (EXIT + 'pulse_on = "solved"', "relays.door.pulse_on: An exit lock takes no condition"),
        (EXIT + 'unpowered = "locked"', "must open with no power"),
        (EXIT.replace(f"[emergency]\npin = {LOOP}", ""), "needs an emergency input"),
        (EXIT.replace(f"pin = {DOOR}", "pin = 4"), "GPIO 4 is pulled high"),
        (EXIT + "active_high = false", "GPIO 27 is pulled low"),
        (EXIT + '[[cues]]\nwhen = "alarm"\npulse = "door"', 'no effect or lock "door"'),
    ],
)
def test_check_refuses(tmp_path, written, complaint):
    result = CliRunner().invoke(main, ["check", str(prop_file(tmp_path, written))])
    assert result.exit_code == 2
    assert complaint in result.output


def test_check_takes_a_sound_exit_lock(tmp_path):
    assert CliRunner().invoke(main, ["check", str(prop_file(tmp_path, EXIT))]).exit_code == 0
