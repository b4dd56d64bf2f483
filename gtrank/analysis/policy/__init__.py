"""Two sets of rules on one market: where publishers tip, whether the finding holds up, and what to advise."""
