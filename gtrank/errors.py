"""`gtrank.errors.InputError`, a name that the manual of release 0.1 gave."""

from gtrank.basics.errors import InputError

__all__ = ["InputError"]
