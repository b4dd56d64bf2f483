"""Choosing a ranker for a market, and testing the choice on others."""
