import click

ODDS: list[click.Command] = []
ROLLS: list[click.Command] = []
