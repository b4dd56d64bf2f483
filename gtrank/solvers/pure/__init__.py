"""Methods for pure equilibria."""
