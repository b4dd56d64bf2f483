"""Why a room says no. Each kind has the HTTP status that the routes answer with; any other InputError is a 400."""

from gtrank.basics.errors import InputError


class Refusal(InputError):
    status = 400


class NoSecret(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class Missing(Refusal):
    status = 404


class Conflict(Refusal):
    """The request is sound, but not at this moment."""

    status = 409


class TooLarge(Refusal):
    status = 413


class Unavailable(Refusal):
    """The store cannot be read or written. Nothing was changed, so the request can be sent again."""

    status = 503
