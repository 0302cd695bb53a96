"""An automaton that takes orders by card, runs down, goes wrong and needs its key."""
