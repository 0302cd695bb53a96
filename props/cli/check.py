import click


@click.command()
@click.argument("prop")
def check(prop: str) -> None:
    """Check a prop file, and say what is wrong with it."""
    from props.propfile.check_texts import missing_letters
    from props.propfile.loading import load

    loaded = load(prop)
    for key, message in missing_letters(loaded):
        click.echo(f"Warning: {loaded.path}: {key}: {message}", err=True)
    file = loaded.file
    parts = ("buttons", "keys", "relays", "cards", "cues")
    counts = ", ".join(f"{part} {len(getattr(file, part))}" for part in parts)
    click.echo(f"{file.name} is in order: {file.game}; {counts}.")
