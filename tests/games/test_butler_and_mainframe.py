"""The bundled automaton and cyberpathy props, as strangers meet them."""

import json

import pytest
from click.testing import CliRunner

from props.cli import main
from props.propfile.loading import BUNDLED, load
from props.screen.draw import pages
from props.workshop.players import Players

pytestmark = pytest.mark.parametrize("name", ["automaton", "cyberpathy"])


def balance(name, *options):
    return json.loads(CliRunner().invoke(main, ["balance", name, "--json", *options]).stdout)


def test_its_rehearsal_wins_and_shows_the_secret(open_room, name):
    room = open_room(name)
    room.do((BUNDLED / name / "win.rehearsal").read_text(encoding="utf-8"))
    room.do("read")
    assert room.prop.file.secret in room.screen


def test_it_plays_on_the_same_console_as_engine_combat(name):
    assert load(name).file.buttons == load("engine-combat").file.buttons


@pytest.mark.parametrize("style", ["thoughtful", "first"])
def test_no_screen_needs_a_second_page(open_room, name, style):
    room, scenes = open_room(name), set()
    room.controller.listeners.append(lambda snapshot, _: scenes.add(snapshot.scene))
    room._rehearsal._players = Players(room.prop, style)
    room.do("press go; play; read")
    assert len(scenes) > 20
    assert [scene for scene in scenes if len(pages(scene)) > 1] == []


@pytest.mark.soak
def test_it_rewards_thought_and_needs_its_key_and_cards(name, size):
    games = ("--games", str(size(quick=200, full=5000)))
    thoughtful, hasty = balance(name, *games), balance(name, *games, "--style", "first")
    print(thoughtful, hasty)
    assert min(thoughtful["win_rate"], hasty["win_rate"]) >= 0.99
    assert thoughtful["wins_with_key"] == hasty["wins_with_key"] == 1
    assert thoughtful["seconds"]["p90"] <= 2 * thoughtful["seconds"]["p10"]
    # A median of few games is rough.
    assert thoughtful["seconds"]["p50"] <= size(quick=90, full=85) * hasty["seconds"]["p50"] / 100
    assert balance(name, "--games", "10", "--no-cards")["win_rate"] == 0
