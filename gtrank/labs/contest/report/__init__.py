"""The writing contest in sentences, charts and marked-up texts."""
