# mypy: disable-error-code="import-not-found"
"""Rolls an expression many times with d20, and gives the time that took and the mean total."""

import json
import sys
import time

import d20

if __name__ == "__main__":
    expression, count = json.loads(sys.argv[1])
    d20.roll(expression)  # it keeps what it has parsed
    began = time.perf_counter()
    totals = [d20.roll(expression).total for _ in range(count)]
    print(json.dumps([(time.perf_counter() - began) * 1000, sum(totals) / count]))
