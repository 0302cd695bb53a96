import click


@click.command()
@click.argument("prop")
def check(prop: str) -> None:
    """Check a prop file, and say what is wrong with it."""
    from props.propfile.check_texts import missing_letters
    from props.propfile.station import StationProp, load_either

    loaded = load_either(prop)
    if isinstance(loaded, StationProp):
        own = loaded.own
        click.echo(f"{own.name} is in order: a station of {own.host}, for the seat {own.seat}.")
        return
    for key, message in missing_letters(loaded):
        click.echo(f"Warning: {loaded.path}: {key}: {message}", err=True)
    file = loaded.file
    parts = ("buttons", "keys", "relays", "cards", "cues")
    counts = ", ".join(f"{part} {len(getattr(file, part))}" for part in parts)
    click.echo(f"{file.name} is in order: {file.game}; {counts}.")
