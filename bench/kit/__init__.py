"""What the parts share: sample props, running processes and clocks."""
