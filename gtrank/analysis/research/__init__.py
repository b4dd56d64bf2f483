"""Many markets at once, and the search for the worst one."""
