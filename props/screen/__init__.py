"""A Scene drawn as 128x64 pixels."""
