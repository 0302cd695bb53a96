"""Running on a Raspberry Pi: the service, its installation, and checks for a builder."""
