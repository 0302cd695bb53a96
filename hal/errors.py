class HardwareError(Exception):
    """Hardware that cannot be used. The message gives the cause and the cure."""
