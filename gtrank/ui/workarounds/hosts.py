"""The names that the server answers to. Streamlit answers to any, and asks an outside host for its own address."""

import os

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from streamlit import net_util

from gtrank.location import ADDRESS_VARIABLE, host_of, is_loopback

_LOOPBACK_NAMES = ("localhost", "*.localhost", "127.0.0.1", "[::1]")


def _public_host() -> str:
    """As a browser sends it. Empty if no address is set."""
    st.secrets.load_if_toml_exists()  # puts an address from secrets.toml into the environment
    return host_of(os.environ.get(ADDRESS_VARIABLE, "")).encode("idna").decode()


def trusted() -> Middleware:
    """Any site can point its own name at 127.0.0.1, and its pages could then read a server that answers to it."""
    listen = st.get_option("server.address") or ""
    named = [f"[{host}]" if ":" in host else host for host in (listen, _public_host()) if host]
    allowed = [*_LOOPBACK_NAMES, *named] if is_loopback(listen) else ["*"]
    return Middleware(TrustedHostMiddleware, allowed_hosts=allowed, www_redirect=False)


def stop_lookups() -> None:
    """Tell Streamlit this machine's address.

    It would ask an outside host for it whenever a websocket came from an origin that it does not know. No option
    stops that but the one that lets every origin in, so its two functions are replaced.
    """
    vars(net_util).update(dict.fromkeys(("get_internal_ip", "get_external_ip"), lambda: _public_host() or None))
