"""One market: its equilibria, measures, dynamics and fairness."""
