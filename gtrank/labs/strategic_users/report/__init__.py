"""The lab's sentences and charts."""
