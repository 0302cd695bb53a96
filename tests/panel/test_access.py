import json
import os
import socket
import ssl
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPSConnection
from itertools import count, islice

import pytest
import segno
from click.testing import CliRunner

from props.cli import main
from props.model.commands import Hint
from props.model.inputs import Ordered
from props.panel import feed, guard, listener, tokens
from props.panel.server import serve
from props.rules.errors import BadInput
from tests.panel.served import EXIT, until

READS = ["state", "screen.png", "history", "sound?name=bell", "operator", "console", "other"]
POSTS = {"command": {"command": "start"}, "sim": {"press": "go"}}


def test_without_the_operators_token_nothing_can_be_seen_or_changed(open_prop):
    prop = open_prop()
    for token in ("", "wrong", prop.token[:-1], prop.token + "x", "é", prop.tokens["table"]):
        for path, body in (dict.fromkeys(READS) | POSTS).items():
            assert prop.ask(f"/api/{path}", body, token).status == 401, (token, path)
    assert prop.ask("/api/table", token="").status == 401
    assert prop.ask(f"/api/state?token={prop.token}", token="").status == 401
    assert prop.state.phase == "ready"
    for page in prop.links:
        assert b"The Engine Room" not in prop.ask(f"/{page}", token="").body


def test_tokens_are_private_and_outlast_a_restart(open_prop):
    prop = open_prop()
    files = list(prop.live.folder.glob("*.token"))
    assert [file.stat().st_mode & 0o777 for file in files] == [0o600, 0o600]
    prop.server.close()
    with closing(serve(prop.live, prop.port)) as again:
        assert again.links == prop.links


def test_a_disk_that_cannot_be_written_does_not_cost_the_panel(open_prop, monkeypatch):
    def full(**_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(tokens, "mkstemp", full)
    prop = open_prop()
    assert prop.command("start")["phase"] == "running"
    assert prop.ask("/api/state", token="").status == 401


def test_renewing_shuts_out_the_old_links_at_once(open_prop):
    prop = open_prop()
    token = ["token", "--state", str(prop.live.folder)]
    assert prop.links["table"] in CliRunner().invoke(main, token).output
    with prop.response("/api/operator") as watching:
        printed = CliRunner().invoke(main, [*token, "--renew"]).output
        assert prop.ask("/api/state").status == 401
        assert prop.ask("/api/table", token=prop.tokens["table"]).status == 401
        prop.live.hands.press("go")
        assert b"running" not in watching.read()  # and it ends
    assert prop.ask("/api/state", token=printed.split("=")[1].split()[0]).status == 200


def test_the_token_command_says_what_is_wrong(tmp_path):
    for arguments, words in ((["--state", str(tmp_path)], "Run the prop first"), ([], "--state")):
        result = CliRunner().invoke(main, ["token", *arguments])
        assert (result.exit_code, words in result.output) == (2, True)


def test_the_environment_sets_the_token_and_renewing_does_not_pretend(open_prop, monkeypatch):
    monkeypatch.setenv("ENGINEROOM_TOKEN", "a&b #c")
    prop = open_prop()
    assert prop.token == "a&b #c"
    assert prop.ask("/api/state").status == 200
    monkeypatch.delenv("ENGINEROOM_TOKEN")
    result = CliRunner().invoke(main, ["token", "--state", str(prop.live.folder), "--renew"])
    assert (result.exit_code, "Only the table's token" in result.output) == (2, True)


def test_a_short_token_is_refused_on_a_network(open_prop, monkeypatch):
    monkeypatch.setenv("ENGINEROOM_TOKEN", "1879")
    with pytest.raises(BadInput, match="could be guessed"):
        open_prop(changes="panel.network = true")


@pytest.mark.parametrize(("network", "host"), [("false", "127.0.0.1"), ("true", "0.0.0.0")])
def test_one_setting_opens_it_to_the_network_with_a_qr_code(open_prop, monkeypatch, network, host):
    asked, coded, listen, make = [], [], socket.create_server, segno.make_qr
    monkeypatch.setattr(
        socket, "create_server", lambda at: asked.append(at[0]) or listen(("127.0.0.1", at[1]))
    )
    monkeypatch.setattr(segno, "make_qr", lambda link: coded.append(link) or make(link))
    prop = open_prop(changes=f"panel.network = {network}")
    assert asked == [host]
    assert ("█" in prop.server.welcome()) == (network == "true")
    assert coded == [prop.links["operator"]] * (network == "true")


def test_no_token_reaches_the_system_log(tmp_path):
    with (tmp_path / "log").open("w") as log:
        stream = os.fstat(log.fileno())
        environment = os.environ | {"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}"}
        command = [sys.executable, "-m", "props", "run", "engine-combat", "--sim", "--port", "0"]
        run = [*command, "--state", tmp_path]
        with subprocess.Popen(run, stdout=log, stderr=log, env=environment) as process:
            try:
                until(lambda: "http://" in (tmp_path / "log").read_text(), 60)
            finally:
                process.terminate()
    assert process.returncode == 0
    for file in ("operator.token", "table.token"):
        assert (tmp_path / file).read_text().strip() not in (tmp_path / "log").read_text()


def test_it_can_be_served_over_tls(open_prop, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "cert.pem"
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=prop"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    prop = open_prop(changes=f'panel = {{ certificate = "{certificate}", key = "{key}" }}')
    assert prop.links["operator"].startswith("https://")
    with pytest.raises(OSError):
        prop.ask("/api/state")
    trust = ssl.create_default_context(cafile=certificate)
    with closing(HTTPSConnection("127.0.0.1", prop.port, context=trust, timeout=30)) as line:
        line.request("GET", "/api/state", headers={"Authorization": f"Bearer {prop.token}"})
        assert json.load(line.getresponse())["phase"] == "ready"


def test_a_bad_certificate_is_named(open_prop, tmp_path):
    (bad := tmp_path / "cert.pem").write_text("not a certificate")
    with pytest.raises(BadInput, match=r"panel\.certificate: cert\.pem"):
        open_prop(changes=f'panel = {{ certificate = "{bad}", key = "{bad}" }}')


def test_a_taken_port_is_named(open_prop):
    prop = open_prop()
    with pytest.raises(BadInput, match=f"port {prop.port}: Address already in use. Choose"):
        serve(prop.live, prop.port)


def test_a_strangers_flood_never_shuts_out_the_operator(open_prop, monkeypatch):
    monkeypatch.setattr(guard, "monotonic", lambda: 0.0)
    monkeypatch.setattr(guard, "STRANGERS_BURST", 5)
    prop = open_prop(changes=EXIT)
    prop.command("start")
    statuses = [prop.ask("/api/state", token="guess").status for _ in range(8)]
    assert (statuses[0], statuses[-1]) == (401, 429)
    assert not prop.command("release")["relays"]["door"]


def test_an_allowance_is_for_each_address_and_comes_back():
    allowance = guard.Allowance(rate=2, burst=4)
    assert [allowance.wait("a", 0) for _ in range(5)] == [0, 0, 0, 0, 0.5]
    assert allowance.wait("b", 0) == allowance.wait("a", 0.5) == 0


def is_dropped(line):
    with suppress(ConnectionResetError):
        while line.recv(1 << 16):
            pass
    return True


def test_one_address_cannot_take_all_the_connections(open_prop, monkeypatch):
    monkeypatch.setattr(listener, "PATIENCE", 600)
    prop = open_prop()
    with ExitStack() as held:
        for _ in range(listener.MOST_FROM_ONE_ADDRESS + 1):
            line = socket.create_connection(("127.0.0.1", prop.port), 30, ("127.0.0.2", 0))
            held.enter_context(line)
        assert is_dropped(line)
        assert prop.command("start")["phase"] == "running"


@pytest.mark.parametrize("sent", ["", "GET /oper", "POST /api/command HTTP/1.1\r\n{head}\r\n"])
def test_a_request_that_never_ends_is_dropped(open_prop, monkeypatch, sent):
    monkeypatch.setattr(listener, "PATIENCE", 0.1)
    prop = open_prop()
    head = f"Host: x\r\nAuthorization: Bearer {prop.token}\r\nContent-Length: 99\r\n"
    with socket.create_connection(("127.0.0.1", prop.port), 30) as line:
        line.sendall(sent.format(head=head).encode())
        assert is_dropped(line)


def test_a_stalled_page_holds_up_nothing_and_is_dropped(open_prop, monkeypatch):
    monkeypatch.setattr(listener, "SEND_BUFFER", 1)
    monkeypatch.setattr(listener, "PATIENCE", 0.5)
    monkeypatch.setattr(feed, "GATHER", 0)
    prop = open_prop()

    def is_dropped_after_a_hint():
        hint = Ordered(Hint(text=str(next(numbers)) + "é" * 490))
        assert prop.live.controller.submit(hint).result(30) is None
        return not prop.server._listener._open

    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        stalled.connect(("127.0.0.1", prop.port))
        ask = f"GET /api/operator HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {prop.token}\r\n\r\n"
        stalled.sendall(ask.encode())
        assert stalled.recv(12) == b"HTTP/1.1 200"
        numbers = count()
        until(is_dropped_after_a_hint)


def test_twenty_panels_all_keep_up(open_prop):
    prop = open_prop()
    with ExitStack() as held:
        panels = [held.enter_context(prop.response("/api/operator")) for _ in range(20)]
        prop.command("hint", text="The last word")
        for panel in panels:
            assert any(b"The last word" in line for line in islice(panel, 20))
