"""The version, and how exports name it."""

__version__ = "0.2.0"
MAKER = f"gtrank {__version__}"
