"""Mesh combat as a game: crash the host before its defender crashes your account shell."""
