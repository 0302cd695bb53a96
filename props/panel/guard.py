"""What every request passes first: its token, its rate, and the headers that protect a page."""

import asyncio
from collections.abc import Mapping
from time import monotonic

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from props.panel.tokens import Holder, Tokens

TABLE_PATH = "/api/table"
RATE, BURST = 200, 2000  # requests a second and at once, from one address with a token
STRANGERS_RATE, STRANGERS_BURST = 20, 400
MOST_ADDRESSES = 1024

POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-store"),
]


def complaint(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return JSONResponse({"error": message}, status, headers)


def token_of(scope: Scope) -> str:
    scheme, _, token = Headers(scope=scope).get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


class Allowance:
    """A leaky bucket for each address."""

    def __init__(self, rate: int, burst: int) -> None:
        self._step, self._depth = 1 / rate, burst / rate
        self._empty_at: dict[str, float] = {}

    def wait(self, host: str, now: float) -> float:
        """Zero if a request may go in, which is then counted; or else the seconds until one may."""
        empty_at = max(self._empty_at.get(host, now), now) + self._step
        if empty_at - now > self._depth:
            return self._step
        if len(self._empty_at) >= MOST_ADDRESSES:
            self._empty_at.clear()
        self._empty_at[host] = empty_at
        return 0


class Guard:
    """Pages are empty shells and open to all. Everything about the prop is under /api."""

    def __init__(self, app: ASGIApp, tokens: Tokens) -> None:
        self._app = app
        self._tokens = tokens
        self._holders = {holder: Allowance(RATE, BURST) for holder in Holder}
        self._strangers = Allowance(STRANGERS_RATE, STRANGERS_BURST)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *HEADERS]
            await send(message)

        answer = await self._refusal(scope) or self._app
        await answer(scope, receive, send_protected)

    async def _refusal(self, scope: Scope) -> Response | None:
        host, path = (scope["client"] or ("",))[0], scope["path"]
        holder = self._tokens.holder_of(token_of(scope))
        if holder is Holder.OPERATOR or (holder and path == TABLE_PATH):
            # Slowed but never refused, since this request may be the one that opens the door.
            while seconds := self._holders[holder].wait(host, monotonic()):
                await asyncio.sleep(seconds)
            return None
        if self._strangers.wait(host, monotonic()):
            return complaint(429, "Too many requests. Wait a moment.", {"Retry-After": "1"})
        if path.startswith("/api"):
            message = "This needs the token that `engineroom token` prints."
            return complaint(401, message, {"WWW-Authenticate": "Bearer"})
        return None
