"""All that a builder prints or cuts for a prop: cards, placard, labels and the reader's head."""
