import json

import pytest
from playwright.sync_api import expect

from props.panel import views
from props.panel.table import table
from tests.panel.served import MARKUP, fits_its_width

CANARIES = """
secret = "CANARY"
hints = ["CANARY"]
restock.checklist = ["CANARY"]
cards.jam.text = "CANARY"
engine-combat.goal = [{ operation = "data-read", reveals = "CANARY" }]
"""


def test_no_secret_reaches_the_table_in_a_whole_game(open_prop):
    prop = open_prop(changes=CANARIES)
    public, private = [], []
    while prop.state.phase not in ("solved", "failed"):
        prop.follow_the_lights()
        public += [prop.look("table"), prop.ask("/api/state").json]
        private.append(prop.live.controller.snapshot.scene)
    assert "CANARY" in str(private)
    assert "CANARY" not in json.dumps(public)
    assert str(prop.state.seed) not in json.dumps([public, prop.look("operator")])


def test_the_table_sees_a_die_only_once_it_is_pressed(open_prop):
    prop = open_prop()
    while not prop.state.attempt:
        prop.follow_the_lights()
    assert [die["faces"] for die in prop.look("table")["roll"]["dice"]] == [[], []]
    prop.sim(press="d8")
    first = prop.state.attempt.drawn[0][0]
    assert [die["faces"] for die in prop.look("table")["roll"]["dice"]] == [[first], []]


@pytest.mark.parametrize("size", ["desktop", "phone"])
def test_the_display_follows_the_game_and_has_no_controls(open_prop, visit, size):
    prop = open_prop(changes=f'name = "{MARKUP}"')
    page = visit(prop.links["table"], size)
    expect(page.locator("#name")).to_have_text(MARKUP)
    expect(page.locator("#clock")).to_have_text("20:00")
    while not prop.state.attempt:
        prop.follow_the_lights()
    expect(page.locator("#dice .wanted")).to_have_count(2)
    prop.command("dice", faces=[8, 3, 2])
    expect(page.locator("#dice")).to_have_text("832= 13")
    expect(page.locator("#dice .exploded")).to_have_count(1)
    prop.command("hint", text=MARKUP)
    expect(page.locator("#news")).to_contain_text(MARKUP)
    expect(page.locator("button, input, a, img")).to_have_count(0)
    assert fits_its_width(page)
    assert page.evaluate("stage.scrollHeight <= stage.clientHeight")


def test_the_pages_say_what_the_screen_says_when_play_stops(open_room):
    room = open_room(changes='goal = ["won", "mat"]\ninputs.mat.pin = 4')

    def tasks():
        return {
            page(room.prop, room.snapshot).parts["task"].split("\n")[0]
            for page in (table, views.console, views.operator)
        }

    room.do("press go; play until won")
    assert tasks() == {"Nearly there"}
    room.do("wait 20m")
    assert tasks() == {"Time is up"}
