"""A forecast in visits, money and names."""
