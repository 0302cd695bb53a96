"""Tampering as a game: a panel of constructs to bend, and a rival who puts them back."""
