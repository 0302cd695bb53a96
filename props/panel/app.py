"""The pages and the API. docs/api.md describes each route."""

import asyncio
from codecs import BOM_UTF8
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, RedirectResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from props.controller.live import Live
from props.controller.snapshot import public_state
from props.journal import history
from props.model.commands import command_from
from props.model.fields import SECOND, clock_face
from props.model.inputs import Ordered
from props.panel import layout, views
from props.panel.feed import Feed, Page
from props.panel.gestures import gesture_from
from props.panel.guard import TABLE_PATH, Guard, complaint, token_of
from props.panel.senses import Screen, Sounds
from props.panel.table import table
from props.panel.tokens import Tokens
from props.rules.errors import BadInput
from props.screen.draw import png

PAGES = Path(__file__).with_name("pages")
KINDS = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
LARGEST_BODY = 16 * 1024
MOST_GAMES = 200
MOST_SCALE = 16
NOT_SIMULATED = "This prop runs on real hardware. Stand in for a device with a command."


class Api:
    def __init__(self, live: Live, tokens: Tokens, loop: asyncio.AbstractEventLoop) -> None:
        self._live, self._prop, self._controller = live, live.prop, live.controller
        self._tokens = tokens
        self._feed = Feed(live.controller, loop)
        self._screen, self._sounds = Screen(live), Sounds(live.prop)
        self._one_pair_of_hands = ThreadPoolExecutor(1, "hands")
        if live.hands:
            live.hands.simulator.panel.on_change = self._feed.ring
            live.controller.listeners.append(self._sounds.hear)
        live.controller.listeners.append(self._feed.ring)

    def app(self) -> ASGIApp:
        screen, sounds = self._screen.part, self._sounds.part
        operator = Page(views.operator, views.operator_hears, layout.for_operator, screen)
        console = Page(
            views.console, views.console_hears, layout.for_console, lambda: screen() | sounds()
        )
        routes = [
            Route("/api/state", self.state),
            Route("/api/command", self.command, methods=["POST"]),
            Route("/api/sim", self.sim, methods=["POST"]),
            Route("/api/screen.png", self.screen),
            Route("/api/history", self.history),
            Route("/api/sound", self.sound),
            Route("/api/operator", partial(self.watch, operator)),
            Route("/api/console", partial(self.watch, console)),
            Route(TABLE_PATH, partial(self.watch, Page(table))),
            Route("/", RedirectResponse("console" if self._live.hands else "operator")),
            *_pages(simulated=self._live.hands is not None),
        ]
        handlers = dict.fromkeys((HTTPException, BadInput, ClientDisconnect), _complain)
        return Guard(Starlette(routes=routes, exception_handlers=handlers), self._tokens)

    async def state(self, request: Request) -> Response:
        return _json(public_state(self._prop, self._controller.snapshot))

    async def command(self, request: Request) -> Response:
        order = Ordered(command_from(await _message(request)), source="panel")
        refusal = await asyncio.wrap_future(self._controller.submit(order))
        return await self.state(request) if refusal is None else complaint(409, refusal)

    async def sim(self, request: Request) -> Response:
        if self._live.hands is None:
            return complaint(409, NOT_SIMULATED)
        gesture = gesture_from(self._live.hands, await _message(request))
        await asyncio.wrap_future(self._one_pair_of_hands.submit(gesture))
        return await self.state(request)

    async def screen(self, request: Request) -> Response:
        scale = request.query_params.get("scale", "1")
        if scale not in map(str, range(1, MOST_SCALE + 1)):
            raise BadInput(f"scale is a whole number from 1 to {MOST_SCALE}.")
        return Response(png(await self._screen.settled(), int(scale)), media_type="image/png")

    async def history(self, request: Request) -> Response:
        games = await asyncio.to_thread(history.games, self._live.folder, MOST_GAMES)
        return _json(
            [msgspec.structs.asdict(g) | {"time": clock_face(g.played // SECOND)} for g in games]
        )

    async def sound(self, request: Request) -> Response:
        name = request.query_params.get("name", "")
        if name not in self._sounds.names or not self._prop.sound(name).is_file():
            return complaint(404, "No cue plays that sound.")
        return FileResponse(self._prop.sound(name))

    async def watch(self, page: Page, request: Request) -> Response:
        token = token_of(request.scope)
        lines = self._feed.watch(page, lambda: self._tokens.holder_of(token) is not None)
        return StreamingResponse(lines, media_type="application/x-ndjson")


def _pages(simulated: bool) -> list[Route]:
    """Held in memory, so that a failing SD card does not take the panel with it."""
    return [
        Route(
            f"/{file.name.removesuffix('.html')}",
            _giving(file.read_bytes(), KINDS[file.suffix]),
        )
        for file in PAGES.iterdir()
        if file.suffix in KINDS and (simulated or file.stem != "console")
    ]


def _giving(content: bytes, kind: str) -> Callable[[Request], Awaitable[Response]]:
    async def give(request: Request) -> Response:
        return Response(content, media_type=kind)

    return give


async def _message(request: Request) -> object:
    body = b""
    async for piece in request.stream():
        body += piece
        if len(body) > LARGEST_BODY:
            raise HTTPException(413, f"A request may hold {LARGEST_BODY:,} bytes at most.")
    try:
        return msgspec.json.decode(body.removeprefix(BOM_UTF8))
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"The request is not JSON: {error}.") from None


def _json(content: object) -> Response:
    return Response(msgspec.json.encode(content), media_type="application/json")


async def _complain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return complaint(error.status_code, error.detail, error.headers)
    return complaint(400, str(error))
