from pathlib import Path

import click


@click.command(hidden=True)
@click.option("--state", type=click.Path(path_type=Path), required=True, help="The state folder.")
def rest(state: Path) -> None:
    """Take the power off a stopped prop's relays. The service runs this after every stop."""
    from props.pi import resting

    click.echo(f"Relays put to rest: {resting.rest(state.resolve())}.")
