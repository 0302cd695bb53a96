from click.testing import CliRunner

from props.cli import main


def engineroom(*words, expect=0):
    """Runs the command, and gives what it printed. A traceback fails the test."""
    result = CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
    assert result.exit_code == expect, result.output
    return result.output
