"""Engine Room: the rules, the games and the console that plays them."""
