"""What the level maker says of sparks, calm pads and the lantern."""

from qgame.learning.scenario import Challenge
from qgame.learning.settings import Settings
from qgame.text.basics import listed
from qgame.text.levels import amount

NUDGES = {
    "sparks": "Find where the best route leaves the squad's. A spark works only where agents walk.",
    "calm": "A pad stops every random move on its cell: those that fall, and those that explore.",
    "lantern": "Light works only where agents walk, and parking it in one place is not enough.",
}


def task(rules: Challenge) -> str:
    ((piece, count),) = rules.stock
    if piece == "lantern":
        return f"Aim the lantern, which has {amount(piece, count)},"
    return f"{'Set ε and place' if piece == 'calm' else 'Place'} up to {amount(piece, count)}"


def answer(rules: Challenge, solved: Settings) -> str:
    (piece,) = rules.pieces
    if piece == "lantern":
        moves = [
            f"{f'aim it at {place}' if place else 'put it out'} in episode {episode}"
            for episode, *place in solved.lantern
        ]
        return f"With the lantern, {listed(moves)}."
    cells = listed([str(list(place)) for place in solved.places[piece]])
    return (
        f"Set ε to {solved.epsilon:g}, with pads on {cells}."
        if piece == "calm"
        else f"Put sparks on {cells}."
    )
