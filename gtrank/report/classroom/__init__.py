"""Lessons, class activities and the worksheet."""
