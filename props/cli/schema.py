import json

import click


@click.command()
def schema() -> None:
    """Print the prop file's JSON Schema, for editors."""
    from props.propfile.json_schema import json_schema

    click.echo(json.dumps(json_schema(), indent=2))
