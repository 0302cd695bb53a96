from pathlib import Path
from tempfile import TemporaryDirectory

import click

from props.cli.run import port_option, serve


@click.command()
@click.argument("prop", default="engine-combat")
@port_option
def demo(prop: str, port: int | None) -> None:
    """Play a prop in the browser, on simulated hardware. Nothing is kept."""
    from props.propfile.loading import load

    with TemporaryDirectory(prefix="engineroom-") as folder:
        serve(load(prop), Path(folder), sim=True, port=port or 0, with_panel=True)
