"""The version, and how exports name it."""

__version__ = "0.3.0"
MAKER = f"gtrank {__version__}"
