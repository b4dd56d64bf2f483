"""Reading an interactive page as its player does."""

import base64
import gzip
import json
import re
from itertools import product


def unpacked(page):
    """Its frames by the controls' texts, and for each control the texts of the positions just above a tick."""
    data = json.loads(gzip.decompress(base64.b64decode(re.search(r'data-packed="([^"]*)"', page)[1])))
    keys, settings = re.findall(r'"gt-frame" data-key="(\w+)"', page), list(product(*data["texts"]))
    frames = [
        {
            key: "\n".join(data["lines"][line] for line in versions[k])
            for key, versions, k in zip(keys, data["parts"], frame, strict=True)
        }
        for frame in data["frames"]
    ]
    tips = [{settings[int(place)]: event for place, event in own.items()} for own in data["tips"]]
    return dict(zip(settings, frames, strict=True)), tips
