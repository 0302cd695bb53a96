import click

from props.cli.systems import subcommands

roll = click.Group("roll", subcommands("ROLLS"), help="Roll a test, or judge real dice.")
