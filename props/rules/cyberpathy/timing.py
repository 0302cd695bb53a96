"""The speed chart and the time chart. Time is counted in Segments of one second, from 1."""

TURN = 12

SPEED_CHART = {
    1: (7,),
    2: (6, 12),
    3: (4, 8, 12),
    4: (3, 6, 9, 12),
    5: (3, 5, 8, 10, 12),
    6: (2, 4, 6, 8, 10, 12),
    7: (2, 4, 6, 7, 9, 11, 12),
    8: (2, 3, 5, 6, 8, 9, 11, 12),
    9: (2, 3, 4, 6, 7, 8, 10, 11, 12),
    10: (2, 3, 4, 5, 6, 8, 9, 10, 11, 12),
    11: tuple(range(2, 13)),
    12: tuple(range(1, 13)),
}

HOUR = 3600
DAY = 24 * HOUR

# Each step is worth its place to a machine that is breaking free: +1 for a Turn, and so on.
TIME_CHART = {
    "turn": TURN,
    "minute": 60,
    "5-minutes": 300,
    "hour": HOUR,
    "5-hours": 5 * HOUR,
    "day": DAY,
    "week": 7 * DAY,
    "month": 30 * DAY,
    "season": 90 * DAY,
    "year": 365 * DAY,
}
STEPS = tuple(TIME_CHART.values())


def place_in_turn(segment: int) -> int:
    return (segment - 1) % TURN + 1


def has_phase(speed: int, segment: int) -> bool:
    return place_in_turn(segment) in SPEED_CHART[speed]


def next_phase(speed: int, after: int) -> int:
    phases, place = SPEED_CHART[speed], after % TURN
    return after - place + next((p for p in phases if p > place), TURN + phases[0])


def time_bonus(step: int, *, paying_end: bool) -> int:
    """Step 0 is the machine's first try, on its next Phase."""
    return 0 if paying_end else step
