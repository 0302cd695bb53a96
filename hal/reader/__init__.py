"""The serial link to the card reader, and a simulated reader. docs/reader.md has the protocol."""
