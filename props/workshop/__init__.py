"""For the builder: rehearsals, balance, card sheets, wiring and designs."""
