"""Automata and calculating engines, from Marcus Rowland's Forgotten Futures IX."""
