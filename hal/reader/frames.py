"""The frames that pass between reader and Pi: `$KIND field field*CRC`, one to a line."""

import re
from binascii import crc_hqx
from enum import StrEnum

from msgspec import Struct, ValidationError, convert, structs

VERSION = 1
BAUD = 115_200

# The firmware's pace, in milliseconds.
BEAT_EVERY = 2000
REPEAT_EVERY = 250
STALE_AFTER = 5000

LONGEST_LINE = 200


class Rejection(StrEnum):
    """Why a swipe gave no card."""

    BLANK = "blank"  # no holes
    SHORT = "short"  # too few holes: the card did not go far enough in
    FAST = "fast"  # too few holes, and they flew by
    MISREAD = "misread"  # the holes make no number


class Message(Struct, frozen=True, array_like=True, tag=str.upper):
    """A frame's words: the class's name, then its fields."""


class Beat(Message, frozen=True):
    """The reader is alive. Every later protocol must still start its beat with the version."""

    version: int
    sensors: str = ""  # a letter a track: "." well, "x" dark, "!" dazzled
    token: str = ""  # from the last Ping


class Card(Message, frozen=True):
    """Repeated until it is acknowledged or stale."""

    sequence: str
    holes: str  # a digit a column


class Reject(Message, frozen=True):
    reason: Rejection


class Light(Message, frozen=True):
    """Answers Look. Each field is a byte a track, in hex."""

    level: str  # the lamp's light now
    clear: str  # the lamp's light with the slot empty
    room: str  # the light with the lamp off


class Ping(Message, frozen=True):
    token: str


class Ack(Message, frozen=True):
    sequence: str


class Look(Message, frozen=True):
    pass


Frame = Beat | Card | Reject | Light | Ping | Ack | Look

_FRAME = re.compile(rb"\$([^$*\x00-\x1f\x7f-\xff]+)\*([0-9A-F]{4})")
_LINE_END = re.compile(rb"[\r\n\x02\x03]")  # RFID modules wrap their numbers in STX and ETX


def encode(frame: Frame) -> bytes:
    words = (frame.__struct_config__.tag, *structs.astuple(frame))
    body = " ".join(map(str, words)).encode()
    return b"$%b*%04X\n" % (body, crc_hqx(body, 0xFFFF))


def decode(line: bytes) -> list[Frame]:
    """The sound frames in a line. Noise may stand before them, or in place of a line's end."""
    frames: list[Frame] = []
    for body, crc in _FRAME.findall(line):
        if crc_hqx(body, 0xFFFF) == int(crc, 16):
            try:
                frames.append(convert(body.decode().split(" "), Frame, strict=False))
            except ValidationError:
                continue
    return frames


class Lines:
    """Cuts a stream into lines, and keeps only the end of one that runs on."""

    def __init__(self) -> None:
        self._rest = b""

    def cut(self, data: bytes) -> list[bytes]:
        *lines, self._rest = (part[-LONGEST_LINE:] for part in _LINE_END.split(self._rest + data))
        return [line for line in lines if line]
