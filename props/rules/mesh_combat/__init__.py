"""Mesh combat, from Eclipse Phase second edition (Posthuman Studios)."""
