"""Live rooms: a class plays from its phones. The JSON routes are public; the Python names here are not."""
