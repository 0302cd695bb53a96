from enum import StrEnum


class Phase(StrEnum):
    READY = "ready"
    RUNNING = "running"
    PAUSED = "paused"
    SOLVED = "solved"
    FAILED = "failed"
    DISABLED = "disabled"


IN_PLAY = frozenset({Phase.RUNNING, Phase.PAUSED})
OVER = frozenset({Phase.SOLVED, Phase.FAILED})
