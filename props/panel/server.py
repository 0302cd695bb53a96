"""Serves the panel from a thread of its own."""

import asyncio
import socket
import ssl
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread

from starlette.routing import Route

from props.controller.live import Live
from props.panel.addresses import Address
from props.panel.api import PropSite
from props.panel.listener import Listener
from props.panel.site import Site
from props.panel.station import Station, station_site
from props.panel.tokens import VARIABLE
from props.propfile.prop import Prop
from props.rules.errors import BadInput

SHORTEST_ON_A_NETWORK = 12


class Server:
    def __init__(self, site: Site, prop: Prop, port: int | None) -> None:
        self._tokens, self._loop, settings = site.tokens, site.loop, prop.file.panel
        try:
            _check_given(site.tokens.given, settings.network)
            tls = _tls(prop)
            self._door = _open(settings.port if port is None else port, settings.network)
        except BadInput:
            self._loop.close()
            raise
        site.tokens.create()
        port, given = self._door.getsockname()[1], bool(site.tokens.given)
        self._address = Address(port, settings.network, bool(tls), tuple(site.pages), given)
        self._address.save(site.tokens.folder)
        self._closing = asyncio.Event()
        self._listener = Listener(site.app(), self._door, tls)
        self._thread = Thread(target=self._run, name="panel", daemon=True)
        self._thread.start()

    @property
    def links(self) -> dict[str, str]:
        return self._address.links(self._tokens)

    def welcome(self) -> str:
        return self._address.welcome(self._tokens)

    def close(self) -> None:
        with suppress(RuntimeError):  # it is closed already
            self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join(timeout=2)

    def _run(self) -> None:
        with self._door, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._listen())

    async def _listen(self) -> None:
        async with asyncio.TaskGroup() as group:
            listening = group.create_task(self._listener.run())
            await self._closing.wait()
            listening.cancel()
        await self._listener.finish()


def serve(live: Live, port: int | None = None, routes: Sequence[Route] = ()) -> Server:
    """Listens at once, on this port or else the prop file's. Port 0 takes any that is free.

    Further routes outside /api need no token, and must guard themselves.
    """
    site = PropSite(live)
    site.routes += routes
    return Server(site, live.prop, port)


def serve_station(station: Station, folder: Path, port: int | None = None) -> Server:
    return Server(station_site(station, folder), station.prop, port)


def _check_given(token: str, network: bool) -> None:
    if not (token.isascii() and token.isprintable()):
        raise BadInput(f"{VARIABLE}: A token travels in a header, so it must be plain ASCII.")
    if network and 0 < len(token) < SHORTEST_ON_A_NETWORK:
        raise BadInput(
            f"{VARIABLE}: A token this short could be guessed from the network. Give at least "
            f"{SHORTEST_ON_A_NETWORK} characters, or unset it to have one made."
        )


def _open(port: int, network: bool) -> socket.socket:
    try:
        return socket.create_server(("0.0.0.0" if network else "127.0.0.1", port))
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise BadInput(
            f"The panel cannot listen on port {port}: {cause}. Choose another with --port."
        ) from None


def _tls(prop: Prop) -> ssl.SSLContext | None:
    settings, beside = prop.file.panel, prop.path.parent
    if not (settings.certificate or settings.key):
        return None
    where = f"{prop.path}: panel.certificate"
    if not settings.certificate:
        raise BadInput(f"{where}: A key is given, but no certificate. Give both, or neither.")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    certificate, key = (
        beside / settings.certificate,
        beside / (settings.key or settings.certificate),
    )
    try:
        context.load_cert_chain(certificate, key, password="")  # never a prompt
    except OSError as error:
        raise BadInput(
            f"{where}: {certificate.name} and {key.name} cannot be used ({error.strerror}). "
            "They must be a matching pair of PEM files, with no password."
        ) from None
    return context
