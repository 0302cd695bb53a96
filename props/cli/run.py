import logging
import os
import signal
from pathlib import Path
from typing import TYPE_CHECKING

import click

from props.rules.errors import BadInput

if TYPE_CHECKING:
    from props.controller.live import Live
    from props.propfile.prop import Prop

STOPS = {signal.SIGTERM, signal.SIGINT, signal.SIGHUP}

port_option = click.option(
    "--port", type=click.IntRange(0, 65_535), help="The panel's port; 0 takes any that is free."
)
state_option = click.option(
    "--state",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the journal and the tokens.",
)


@click.command()
@click.argument("prop")
@click.option("--sim", is_flag=True, help="Run on simulated hardware, with a virtual console.")
@state_option
@port_option
@click.option("--no-panel", is_flag=True, help="Serve no pages and no API.")
def run(prop: str, sim: bool, state: Path | None, port: int | None, no_panel: bool) -> None:
    """Run a prop until it is stopped. A saved game is resumed."""
    from props.journal.store import default_folder
    from props.propfile.loading import load

    loaded = load(prop)
    folder = (state or default_folder(loaded.id, simulated=sim)).absolute()
    serve(loaded, folder, sim=sim, port=port, with_panel=not no_panel)


def serve(prop: "Prop", folder: Path, *, sim: bool, port: int | None, with_panel: bool) -> None:
    from props.controller.live import Live
    from props.controller.rig import real_hardware, resting_levels
    from props.pi import resting
    from props.pi.notify import Notifier

    logging.basicConfig(format="%(message)s")
    # Blocked before any thread starts, so that only the wait below ever sees them.
    signal.pthread_sigmask(signal.SIG_BLOCK, STOPS)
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
        if with_panel:
            _open_panel(live, port)
        signal.sigwait(STOPS)
        notifier.stopping()


def _open_panel(live: "Live", port: int | None) -> None:
    from props.panel.server import serve

    try:
        panel = serve(live, port=port)
    except BadInput as error:
        if "NOTIFY_SOCKET" not in os.environ:
            raise
        # Nobody is there to read an error, and the game is worth more than its panel.
        fault = str(error)
        live.controller.health_checks["panel"] = lambda: fault
        click.echo(fault, err=True)
        return
    live.on_leaving.callback(panel.close)
    click.echo(panel.welcome())
