"""Mixed and logit equilibria."""
