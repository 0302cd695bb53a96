"""Buttons, keys, relays, display and card reader, real and simulated. Knows no game."""
