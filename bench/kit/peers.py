"""The peers' environment, and running a script in it."""

import json
import subprocess
import venv
from functools import cache
from pathlib import Path
from typing import Any

from bench.kit.places import BUILD, ROOT

PEERS = ("mpf==0.81.0", "icepool==2.1.3", "d20==1.1.2")
HOME = BUILD / "peers"
SCRIPTS = ROOT / "bench" / "peers"


@cache
def python() -> Path:
    program, installed = HOME / "bin" / "python", HOME / "installed"
    if not installed.exists() or installed.read_text().split() != list(PEERS):
        venv.create(HOME, clear=True, symlinks=True, with_pip=True)
        subprocess.run([program, "-m", "pip", "install", "--quiet", *PEERS], check=True)
        installed.write_text("\n".join(PEERS))
    return program


def ask(script: str, question: object) -> Any:
    """JSON in and JSON out, from a new process."""
    command = [str(python()), str(SCRIPTS / script), json.dumps(question)]
    return json.loads(subprocess.check_output(command))
