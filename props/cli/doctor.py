import click


@click.command()
@click.argument("prop")
def doctor(prop: str) -> None:
    """Check that this Pi can run a prop, and give the cure for each fault (exit 1 if any)."""
    from props.pi.doctor import examine
    from props.propfile.loading import load

    well = True
    for finding in examine(load(prop)):
        mark = click.style("ok   ", fg="green") if finding.well else click.style("FAULT", fg="red")
        click.echo(f"{mark} {finding.subject:<8} {finding.words}")
        well &= finding.well
    raise SystemExit(0 if well else 1)
