import gzip
import urllib.request
from pathlib import Path

import streamlit

from tests.browser.driver import running_server


def test_scripts_are_compressed_for_those_who_accept_it():
    script = next((Path(streamlit.__file__).parent / "static/static/js").glob("index.*.js"))
    with running_server() as address:

        def fetched(name, encoding):
            request = urllib.request.Request(f"{address}/static/js/{name}", headers={"Accept-Encoding": encoding})
            with urllib.request.urlopen(request) as answer:
                return answer.read()

        assert gzip.decompress(fetched(script.name, "br, gzip")) == script.read_bytes()
        assert fetched(script.name, "identity") == script.read_bytes()
        assert b"<html" in fetched("none.js", "gzip")
