import time


def until(condition, seconds=20):
    give_up = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.001)


def break_pin(monkeypatch, bench, number, method):
    """Makes a pin's `_get_state` or `_set_state` fail, until `monkeypatch.undo()`."""

    def fail(*_):
        raise OSError("bad ioctl")

    monkeypatch.setattr(bench._factory.pin(number), method, fail)
