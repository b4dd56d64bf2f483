"""`gtrank serve`: start the dashboard."""

import os
import socket
from functools import partial
from pathlib import Path

import click

from gtrank.basics.errors import InputError
from gtrank.basics.wording import counted
from gtrank.commands.common import ranker_file_option
from gtrank.location import (
    ADDRESS_VARIABLE,
    DATA_VARIABLE,
    KEEP_DAYS_VARIABLE,
    LESSONS_VARIABLE,
    PASSPHRASE_VARIABLE,
    PRINTED_PASSPHRASE_VARIABLE,
    host_of,
)
from gtrank.ui.workarounds.launch import launch

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
_USUAL_PORTS = range(8501, 8601)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="[default: the first free one from 8501]")
@ranker_file_option
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option(
    "--room", is_flag=True, help="Let other devices on this network join. Only opening a room needs a passphrase."
)
@click.option(
    "--lessons", type=click.Path(exists=True, file_okay=False, path_type=Path), help="A folder of your own lessons."
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where live rooms are kept.  [default: your data folder]",
)
@click.option(
    "--keep-days",
    type=click.IntRange(1, 99999),
    metavar="N",
    help="Delete a room this many days after its last use.  [default: keep it]",
)
def serve(
    port: int | None, no_browser: bool, room: bool, lessons: Path | None, data: Path | None, keep_days: int | None
) -> None:
    """Start the dashboard. Only this computer can reach it, unless you add --room."""
    _check_address()
    listen = EVERYWHERE if room else LOOPBACK
    port = free_port(listen, port)
    if lessons:
        os.environ[LESSONS_VARIABLE] = str(lessons.resolve())
    if data:
        os.environ[DATA_VARIABLE] = str(data.resolve())
    _set_period(keep_days)
    if data or room:
        _check_store(is_required=bool(data))
    if os.environ.get(LESSONS_VARIABLE):
        from gtrank.report.classroom.lesson_review import ready_lessons

        ready_lessons()  # says what is wrong with the teacher's lessons
    host = network_address() if room and not os.environ.get(ADDRESS_VARIABLE) else ""
    launch(
        {
            "server.address": listen,
            "server.port": port,
            "server.headless": no_browser,
            "server.fileWatcherType": "none",
            "browser.serverAddress": "localhost",
            "browser.gatherUsageStats": False,
            "logger.hideWelcomeMessage": True,
        },
        partial(_announce, port, host, room),
    )


def _check_address() -> None:
    given = os.environ.get(ADDRESS_VARIABLE)
    if given and not (given.lower().startswith(("http://", "https://")) and all(host_of(given).rstrip(".").split("."))):
        raise InputError(f"{ADDRESS_VARIABLE} must be a whole address, such as http://lectern.example:8501.")


def _announce(port: int, host: str, is_room: bool) -> None:
    """`host` is this machine on the room's network, unless the address was given. Streamlit's settings add the rest."""
    import streamlit as st

    from gtrank.rooms import admission

    def address(host: str) -> str:
        scheme = "https" if st.get_option("server.sslCertFile") else "http"
        return f"{scheme}://{host}:{port}/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")

    if host:
        os.environ[ADDRESS_VARIABLE] = address(host)
    if is_room:
        click.echo(f"Devices on this network can join at {os.environ[ADDRESS_VARIABLE]}")
    if is_room and not os.environ.get(PASSPHRASE_VARIABLE):
        passphrase = os.environ[PRINTED_PASSPHRASE_VARIABLE] = admission.new_passphrase()
        click.echo(f"Opening a room from another machine needs the passphrase {passphrase} (students need none)")
    click.echo(f"gtrank is starting at {address('localhost')} (Ctrl+C stops it)")


def _set_period(days: int | None) -> None:
    from gtrank.rooms import store

    if days:
        os.environ[KEEP_DAYS_VARIABLE] = str(days)
    if days := store.days_kept():
        click.echo(f"Live rooms are deleted {counted(days, 'day')} after their last use")


def _check_store(is_required: bool) -> None:
    """Find a fault in the data folder now, and not in front of the class."""
    from gtrank.rooms import store

    try:
        store.shared()
    except InputError as error:
        if is_required:
            raise InputError(f"{store.data_folder()}: {error}") from None
        click.echo(f"Live rooms are off. {store.data_folder()}: {error}", err=True)
    else:
        click.echo(f"Live rooms are kept in {store.data_folder()}")


def free_port(address: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else _USUAL_PORTS:
        try:
            socket.create_server((address, port)).close()
        except OSError:
            continue
        return port
    raise InputError(f"Port {wanted or _USUAL_PORTS[0]} is in use or not allowed; choose another with --port.")


def network_address() -> str:
    """This machine's address on its network. Connecting a UDP socket only consults the routing table."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # reserved for documentation; nothing is sent
            return str(probe.getsockname()[0])
    except OSError:
        raise InputError(
            f"This computer's network address was not found; connect to the room's network, or set {ADDRESS_VARIABLE}."
        ) from None
