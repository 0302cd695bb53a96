"""What the doctor and the self-test report."""

from collections.abc import Callable, Iterable

import click
from msgspec import Struct

from hal.errors import HardwareError


class Finding(Struct, frozen=True):
    subject: str
    well: bool
    words: str


def finding(subject: str, check: Callable[[], str]) -> Finding:
    """A check says what it saw, or raises a HardwareError that gives the cure."""
    try:
        return Finding(subject, True, check())
    except HardwareError as error:
        return Finding(subject, False, str(error))


def report(findings: Iterable[Finding]) -> bool:
    """Prints each as it comes, and says whether all were well."""
    faults = []
    for found in findings:
        mark = click.style("ok   ", fg="green") if found.well else click.style("FAULT", fg="red")
        click.echo(f"{mark} {found.subject}: {found.words}")
        if not found.well:
            faults.append(found.subject)
    click.echo(f"\nTo mend: {', '.join(faults)}." if faults else "\nAll is well.")
    return not faults
