"""Q-learning. Change it and save: the running game starts again with your version."""

import numpy as np

ALPHA = 0.5  # How far each step moves a Q-value.
GAMMA = 0.95  # What a reward is still worth for each step that it is away.
DECAY = 0.992  # After each episode, ε is multiplied by this.


class Learner:
    def __init__(self, states, actions, random):
        self.q = np.zeros((states, actions))  # The game draws and judges this table.
        self.random = random  # A numpy.random.Generator. Use no other, and a seed repeats.
        self.epsilon = 1.0

    def act(self, state):
        """Return a move: 0 is up, 1 right, 2 down and 3 left."""
        values = self.q[state].tolist()
        moves = range(len(values))
        if self.random.random() >= self.epsilon:
            moves = [move for move in moves if values[move] == max(values)]
        return moves[int(self.random.random() * len(moves))]

    def learn(self, state, action, reward, next_state, terminated, truncated):
        """`terminated`: the episode ended. `truncated`: it only ran out of steps."""
        future = 0.0 if terminated else max(self.q[next_state].tolist())
        self.q[state, action] += ALPHA * (reward + GAMMA * future - self.q[state, action])
        if terminated or truncated:
            self.epsilon *= DECAY
