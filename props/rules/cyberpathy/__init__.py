"""Cyberpathy: mental powers that work on machines, from a fan article for Champions."""
