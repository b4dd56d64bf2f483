"""Many markets at once, the search for the worst one, and any profile or dynamics on one."""
