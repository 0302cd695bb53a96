"""The shared words: what games, the console, the screen and the links say to each other."""
