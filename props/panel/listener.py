"""Takes connections, within limits, and hands them to uvicorn's HTTP.

uvicorn's own server cannot share its connections out by address, or drop one that never finishes
a request, so one guest on the Wi-Fi could shut the operator out. It also wakes ten times a second.
"""

import asyncio
import socket
import ssl
from collections import Counter
from contextlib import suppress

from starlette.types import ASGIApp
from uvicorn import Config
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.server import ServerState

MOST_CONNECTIONS = 256
MOST_FROM_ONE_ADDRESS = 48
PATIENCE = 10.0  # seconds
SEND_BUFFER = 64 * 1024


class _Connection(H11Protocol):
    def __init__(self, config: Config, shared: ServerState) -> None:
        super().__init__(config, shared, {})
        self.gone = asyncio.Event()
        self._answered = False

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.gone.set()

    def on_response_complete(self) -> None:
        self._answered = True
        super().on_response_complete()

    def in_use(self) -> bool:
        """Whether it has had an answer since this was last asked, or is reading one now."""
        answered, self._answered = self._answered, False
        cycle = self.cycle
        answering = bool(cycle) and not (cycle.more_body or cycle.response_complete)
        return (answered or answering) and not self.flow.write_paused


class Listener:
    def __init__(self, app: ASGIApp, door: socket.socket, tls: ssl.SSLContext | None) -> None:
        # No logging: a stranger's malformed requests must not fill the disk.
        self._config = Config(
            app, http="h11", ws="none", lifespan="off", proxy_headers=False,
            log_config=None, log_level="error", access_log=False, timeout_keep_alive=3600,
        )  # fmt: skip
        self._door = door
        self._tls = tls
        self._shared = ServerState()
        self._open: Counter[str] = Counter()

    async def run(self) -> None:
        """Until it is cancelled."""
        self._door.setblocking(False)
        async with asyncio.TaskGroup() as visits:
            while True:
                try:
                    line, (host, *_) = await asyncio.get_running_loop().sock_accept(self._door)
                except OSError:  # the caller has gone already, or no descriptor is free
                    await asyncio.sleep(0.1)
                    continue
                if (
                    self._open[host] < MOST_FROM_ONE_ADDRESS
                    and self._open.total() < MOST_CONNECTIONS
                ):
                    self._open[host] += 1
                    visits.create_task(self._visit(line, host))
                else:
                    line.close()
                await asyncio.sleep(0)  # a flood of callers must not starve those already in

    async def finish(self) -> None:
        """Lets answers that have lost their connections end by themselves."""
        if self._shared.tasks:
            await asyncio.wait(self._shared.tasks, timeout=1)

    async def _visit(self, line: socket.socket, host: str) -> None:
        try:
            with suppress(OSError):  # a failed handshake, or a reset
                await self._converse(line)
        finally:
            line.close()
            self._open -= Counter([host])

    async def _converse(self, line: socket.socket) -> None:
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        line.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        connection = _Connection(self._config, self._shared)
        transport, _ = await asyncio.get_running_loop().connect_accepted_socket(
            lambda: connection,
            line,
            ssl=self._tls,
            ssl_handshake_timeout=PATIENCE if self._tls else None,
        )
        try:
            while True:
                with suppress(TimeoutError):
                    await asyncio.wait_for(connection.gone.wait(), PATIENCE)
                    return
                if not connection.in_use():
                    return
        finally:
            transport.abort()
