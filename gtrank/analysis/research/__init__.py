"""Many markets at once, and the hunt for the worst one."""
