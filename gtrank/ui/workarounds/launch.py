"""Streamlit has no public call that runs an app with flags, or that says when it has read its settings."""

from collections.abc import Callable

from gtrank.location import app_folder


def launch(options: dict[str, object], when_configured: Callable[[], None]) -> None:
    """`when_configured` runs once, after Streamlit has read its flags, variables and files and before it listens."""
    from streamlit import config
    from streamlit.web import cli

    def once() -> None:
        disconnect()
        when_configured()

    disconnect = config.on_config_parsed(once, force_connect=True)
    flags = [f"--{name}={value}" for name, value in options.items()]
    cli.main(["run", str(app_folder() / "app.py"), *flags], prog_name="streamlit")
