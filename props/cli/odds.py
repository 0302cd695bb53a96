import click

from props.cli.systems import subcommands

odds = click.Group("odds", subcommands("ODDS"), help="Give the exact chance of a test.")
