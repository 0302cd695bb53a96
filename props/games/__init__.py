"""One game for each rule system. A game's package is imported only when a prop names it."""

from pkgutil import resolve_name

from props.model.game import AnyGame

GAMES = {
    "engine-combat": "props.games.engine_combat.game:EngineCombat",
    "mesh-combat": "props.games.mesh_combat.game:MeshCombat",
    "cyberpathy": "props.games.cyberpathy.game:Cyberpathy",
    "tampering": "props.games.tampering.game:Tampering",
    "automaton": "props.games.automaton.game:Automaton",
}


def game_type(name: str) -> type[AnyGame]:
    found: type[AnyGame] = resolve_name(GAMES[name])
    return found
