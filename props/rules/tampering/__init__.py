"""Tampering, from AIF (NastiDyne)."""
