"""Simulated hardware. It replaces only the lowest layer: the pins, and the display's bus."""
