import tracemalloc
from binascii import crc_hqx

from hypothesis import given
from hypothesis import strategies as st

from hal.reader.frames import (
    Ack,
    Beat,
    Card,
    Light,
    Lines,
    Look,
    Ping,
    Reject,
    Rejection,
    decode,
    encode,
)

word = st.text("0123456789ABCDEF.x!", min_size=1, max_size=16)
frames = st.one_of(
    st.builds(Beat, st.integers(0, 99), word, word),
    st.builds(Card, word, word),
    st.builds(Reject, st.sampled_from(Rejection)),
    st.builds(Light, word, word, word),
    st.builds(Ping, word),
    st.builds(Ack, word),
    st.just(Look()),
)


def sealed(body):
    return b"$%b*%04X\n" % (body, crc_hqx(body, 0xFFFF))


def heard(stream, chunk=4096):
    lines = Lines()
    chunks = [stream[at : at + chunk] for at in range(0, len(stream), chunk)]
    return [frame for data in chunks for line in lines.cut(data) for frame in decode(line)]


def test_the_checksum_is_the_published_crc_16_ccitt_false():
    assert sealed(b"123456789").endswith(b"*29B1\n")
    assert encode(Card("0000002A", "013057317423")) == sealed(b"CARD 0000002A 013057317423")


@given(st.lists(st.tuples(st.binary(max_size=400), frames), max_size=5), st.integers(1, 300))
def test_frames_come_through_any_noise_however_the_stream_is_cut(parts, chunk):
    stream = b"".join(noise + encode(frame) for noise, frame in parts)
    assert heard(stream, chunk) == [frame for _, frame in parts]


@given(frames, st.data())
def test_a_damaged_byte_never_makes_another_frame(frame, data):
    damaged = bytearray(encode(frame))
    damaged[data.draw(st.integers(0, len(damaged) - 1))] = data.draw(st.integers(0, 255))
    assert heard(bytes(damaged) + b"\n") in ([], [frame])


@given(st.sampled_from(["BEAT", "CARD", "REJECT", "LIGHT", "NEW", ""]), st.binary(max_size=60))
def test_a_sound_frame_of_nonsense_is_dropped_and_the_next_is_read(kind, rest):
    assert heard(sealed(kind.encode() + b" " + rest) + encode(Look()))[-1] == Look()


def test_a_later_protocols_beat_still_gives_its_version():
    assert [beat.version for beat in heard(sealed(b"BEAT 2") + sealed(b"BEAT 3 a b c d"))] == [2, 3]


def test_a_line_without_end_takes_no_memory():
    lines = Lines()
    tracemalloc.start()
    for _ in range(200):
        lines.cut(b"x" * 4096)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50_000
