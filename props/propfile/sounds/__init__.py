"""The bundled sounds."""
