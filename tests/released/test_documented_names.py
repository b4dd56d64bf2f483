"""Names outside any `__all__` that a released manual gave."""

from pkgutil import resolve_name

import gtrank


def test_the_error_is_still_in_gtrank_errors():
    assert resolve_name("gtrank.errors.InputError") is gtrank.InputError
