import os
import signal
from contextlib import closing

import click


@click.command()
@click.argument("prop")
@click.option("--sim", is_flag=True, help="Have a stand-in do the walk, on simulated hardware.")
def selftest(prop: str, sim: bool) -> None:
    """Try every pixel, button, key and relay of a prop, and a card (exit 1 if any fails)."""
    from props.pi.builders import Person, StandIn
    from props.pi.findings import report
    from props.pi.selftest import SelfTest
    from props.propfile.station import load_either

    loaded = load_either(prop)
    if sim:
        click.echo("Simulated hardware: this tries the prop file, and none of your wires.")
    else:
        for ending in (signal.SIGTERM, signal.SIGHUP):  # a dropped ssh link must rest the relays
            signal.signal(ending, signal.default_int_handler)
    backend = os.environ.get("ENGINEROOM_PINS", loaded.file.pins)
    with closing(StandIn(loaded) if sim else Person(loaded, backend)) as builder:
        well = report(SelfTest(loaded, builder).walk())
    if not well:
        raise SystemExit(1)
