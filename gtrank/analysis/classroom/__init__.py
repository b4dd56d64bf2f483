"""What a class does with a market."""
