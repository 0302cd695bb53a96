"""What all games share: phases, menus, rolling, cards, keys, cues and overrides. Pure."""
