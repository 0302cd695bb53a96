"""1879: Step dice, and the contest between a Byron and a Lovelace for an Analytical Engine."""
