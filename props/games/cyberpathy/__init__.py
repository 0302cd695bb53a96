"""A cyberpath against a network of machines and their operator."""
