"""Mixed equilibria of a game whose payoff table fits in memory."""
