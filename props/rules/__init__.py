"""The rules core: dice, odds and five rule systems. No I/O, clock or global random."""
