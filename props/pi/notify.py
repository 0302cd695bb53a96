"""systemd's notify protocol: one datagram for each message. Outside a service it does nothing."""

import os
import socket
from contextlib import suppress

from hal.errors import HardwareError

LONGEST_WATCHDOG_MS = 5000  # with the unit's stop timeout, an exit opens within 10 s of a hang
FEEDS_PER_TIMEOUT = 5


class Notifier:
    """The control loop itself calls `poll` by each `deadline`, so that its hang stops the feed."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        ours = os.environ.get("WATCHDOG_PID", str(os.getpid())) == str(os.getpid())
        timeout = int(os.environ.get("WATCHDOG_USEC", "0")) // 1000
        self.watchdog_ms = timeout if address and ours and timeout else None
        self.deadline = 0 if self.watchdog_ms else None

    def require_watchdog(self) -> None:
        """For a prop with a real exit lock, which nothing else would open after a crash."""
        if self.watchdog_ms is None or self.watchdog_ms > LONGEST_WATCHDOG_MS:
            raise HardwareError(
                "This prop has an exit lock, so it runs only under a systemd watchdog of "
                f"{LONGEST_WATCHDOG_MS // 1000} s or less, which opens the lock after a crash or "
                "a hang. Run `sudo engineroom install PROP`, or try the prop with --sim."
            )

    def ready(self) -> None:
        """The watchdog starts here, so call this before any input is taken."""
        self._send("READY=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def poll(self, now: int) -> None:
        if self.watchdog_ms and self.deadline is not None and now >= self.deadline:
            self.deadline = now + self.watchdog_ms // FEEDS_PER_TIMEOUT
            self._send("WATCHDOG=1")

    def _send(self, message: str) -> None:
        if self._address:
            # If systemd cannot be told, it restarts the prop; that is no reason to stall here.
            with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
                sender.sendto(message.encode(), socket.MSG_DONTWAIT, self._address)
