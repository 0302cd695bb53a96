import subprocess
import sys

SCRIPT = """
import sys
from hal import speaker
from hal.pins import open_pins

open_pins("mock").output(17, high=True)
speaker.driver()
print(sorted({"numpy", "importlib.metadata", "importlib_metadata"} & sys.modules.keys()))

import numpy
from gpiozero import Device
print(type(Device._default_pin_factory()).__name__)
"""


def test_pins_and_sound_leave_out_large_libraries_which_still_work_when_wanted(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")  # looked up through the entry points
    output = subprocess.check_output([sys.executable, "-c", SCRIPT], text=True)
    assert output.split() == ["[]", "MockFactory"]
