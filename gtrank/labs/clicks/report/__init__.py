"""The lab's sentences, charts and tables."""
