"""What a change and its remedies do to today's outlets, and how sure that is."""
