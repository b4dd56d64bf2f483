"""A solved market as sentences and pictures."""
