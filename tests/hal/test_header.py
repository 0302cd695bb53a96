from gpiozero.pins.mock import MockFactory

from hal import header


def test_the_header_agrees_with_gpiozero():
    places = MockFactory().board_info.headers["J8"].pins

    def named(name):
        return tuple(place for place, pin in sorted(places.items()) if pin.name == name)

    assert {pin: named(f"GPIO{pin}")[0] for pin in range(2, 28)} == header.HEADER
    assert named("GND") == header.GROUND
    assert named("3V3") == header.POWER_3V3


def test_a_relay_rests_at_boot_only_where_the_pull_matches():
    def safe(active_high):
        return [pin for pin in header.HEADER if header.rests_at_boot(pin, active_high=active_high)]

    assert safe(False) == [2, 3, 4, 5, 6, 7, 8]
    assert safe(True) == [9, 10, 11, 12, 13, *range(16, 28)]
