import re
import shlex
from pathlib import Path

from tests.cli.command import engineroom

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text()


def test_the_tutorial_works_as_written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    story, room, script = re.findall(r"(?s)```\w*\n(.*?)```", TUTORIAL)
    new, _, check, *rest = map(shlex.split, re.findall(r"(?m)^    engineroom (.*)", TUTORIAL))

    engineroom(*new)
    Path("vault/prop.toml").write_text(story)
    said = engineroom(*check, expect=2)
    assert '"initials"' in said and '"candlestick"' in said and said.count("goal: ") == 2
    Path("vault/prop.toml").write_text(f"{story}\n{room}")
    engineroom(*check)

    Path("vault/win.rehearsal").write_text(script)
    rehearsed, balanced, *_ = [engineroom(*command) for command in rest]
    assert "The prop is solved." in rehearsed
    assert (
        "stuck" not in balanced
        and min(map(float, re.findall(r"(?m)^ +\d +([\d.]+)%", balanced))) > 95
    )
    assert Path("cards.pdf").stat().st_size and "candlestick" in Path("wiring.md").read_text()
