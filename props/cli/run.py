import gc
import logging
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from props.rules.errors import BadInput

if TYPE_CHECKING:
    from props.controller.live import Live
    from props.propfile.links import Address
    from props.propfile.prop import Prop

STOPS = {signal.SIGTERM, signal.SIGINT, signal.SIGHUP}

sim_option = click.option(
    "--sim", is_flag=True, help="Run on simulated hardware, with a virtual console."
)
port_option = click.option(
    "--port", type=click.IntRange(0, 65_535), help="The pages' port; 0 takes any that is free."
)
state_option = click.option(
    "--state",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the journal and the tokens.",
)
broker_option = click.option(
    "--broker", metavar="HOST:PORT", help="The MQTT broker, in place of the file's."
)


@click.command()
@click.argument("prop")
@sim_option
@state_option
@port_option
@broker_option
@click.option("--no-panel", is_flag=True, help="Serve no pages and no API.")
def run(
    prop: str, sim: bool, state: Path | None, port: int | None, broker: str | None, no_panel: bool
) -> None:
    """Run a prop until it is stopped. A saved game is resumed."""
    gc.disable()  # until `wait_for_stop`: a start makes much that lasts, and little garbage
    click.get_current_context().call_on_close(gc.enable)
    from props.propfile.station import StationProp, load_either

    loaded = load_either(prop)
    folder, address = state_folder(loaded, state, sim), chosen_broker(loaded, broker)
    if isinstance(loaded, StationProp):  # so that one service's unit runs either
        from props.cli.station import serve_station

        serve_station(loaded, folder, address, sim=sim, port=port, with_page=not no_panel)
    else:
        _serve(loaded, folder, address, sim=sim, port=port, with_panel=not no_panel)


def state_folder(prop: "Prop", given: Path | None, sim: bool) -> Path:
    from props.journal.store import default_folder

    return (given or default_folder(prop.id, simulated=sim)).absolute()


def chosen_broker(prop: "Prop", given: str | None) -> "Address | None":
    from props.propfile.links import broker_address

    try:
        return broker_address(prop.file.mqtt, given)
    except BadInput as error:
        raise BadInput(f"--broker: {error}") from None


def prepare() -> None:
    logging.basicConfig(format="%(message)s")
    # Blocked before any thread starts, so that only `wait_for_stop` ever sees them.
    signal.pthread_sigmask(signal.SIG_BLOCK, STOPS)


def wait_for_stop() -> None:
    gc.freeze()  # a collection stops every thread, so it must not have the libraries to walk
    gc.enable()
    signal.sigwait(STOPS)


def _serve(
    prop: "Prop",
    folder: Path,
    broker: "Address | None",
    *,
    sim: bool,
    port: int | None,
    with_panel: bool,
) -> None:
    from props.controller.live import Live
    from props.controller.rig import real_hardware, resting_levels
    from props.pi import resting
    from props.pi.notify import Notifier

    prepare()
    notifier = Notifier()
    backend = os.environ.get("ENGINEROOM_PINS", prop.file.pins)
    hardware = None if sim else real_hardware(prop, backend)
    if hardware and prop.relays_of_kind("exit-lock"):
        notifier.require_watchdog()

    with Live(prop, folder) as live:
        if hardware:
            resting.record(folder, backend, resting_levels(prop))
        notifier.ready()
        if hardware:
            live.start(hardware, notifier)
        else:
            live.simulate(notifier)
        where = "simulated hardware" if sim else f"{backend} pins"
        click.echo(f"{prop.file.name} is {live.controller.snapshot.state.phase}, on {where}.")
        for note in live.controller.snapshot.notes:
            click.echo(note)
        _open_links(live, broker)
        if with_panel:
            _open_panel(live, port)
        wait_for_stop()
        notifier.stopping()


def _open_links(live: "Live", broker: "Address | None") -> None:
    prop, line = live.prop, None
    if broker:
        from props.links.joining import join_broker

        with _spared(live, "broker"):
            line = join_broker(live, broker)
            click.echo(f"MQTT topics:      engineroom/{prop.id}/#, at {broker}")
            if prop.file.stations and not prop.file.mqtt.user:
                click.echo("With no mqtt.user the broker is open, so anybody can play any seat.")
    elif _needs_broker(prop):
        _report(live, "broker", "This prop needs a broker. Give --broker, or mqtt.broker.")
    if any(cue.url or cue.publish or cue.osc for cue in prop.file.cues):
        from props.links.courier import Courier

        courier = Courier(live.controller, line)
        live.controller.health_checks["cues"] = courier.fault
        live.on_leaving.callback(courier.close)


def _needs_broker(prop: "Prop") -> bool:
    file, mqtt = prop.file, prop.file.mqtt
    dialects = mqtt.home_assistant or mqtt.xcape or mqtt.m3
    return bool(dialects or file.stations or file.messages or any(c.publish for c in file.cues))


def _open_panel(live: "Live", port: int | None) -> None:
    from props.panel.server import serve

    routes = []
    if live.prop.file.panel.escape_room_master:
        from props.links import escape_room_master

        with _spared(live, "Escape Room Master"):
            routes = escape_room_master.routes(live.controller)
    with _spared(live, "panel"):
        panel = serve(live, port, routes)
        live.on_leaving.callback(panel.close)
        click.echo(panel.welcome())


@contextmanager
def _spared(live: "Live", part: str) -> Iterator[None]:
    """Under systemd nobody is there to read an error, and the game is worth more than a link."""
    try:
        yield
    except BadInput as error:
        if "NOTIFY_SOCKET" not in os.environ:
            raise
        _report(live, part, str(error))


def _report(live: "Live", part: str, fault: str) -> None:
    live.controller.health_checks[part] = lambda: fault
    live.controller.stir()
    click.echo(fault, err=True)
