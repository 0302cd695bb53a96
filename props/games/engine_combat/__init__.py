"""1879 Engine Combat: a Byron breaks into an Analytical Engine, and a Lovelace defends it."""
