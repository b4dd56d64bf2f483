"""Two machines on a network of their own, as Linux network namespaces with a cable between them."""

import contextlib
import shlex
import subprocess

import pytest

SERVER, PHONE = "198.51.100.1", "198.51.100.2"


class Machine:
    """The namespace has no name and lasts only while a process is in it, so a killed test leaves none behind."""

    def __init__(self, stack):
        holder = ["unshare", "--net", "sh", "-c", "echo made; exec cat"]  # until its input closes
        process = stack.enter_context(subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        if process.stdout.readline() != b"made\n":
            raise OSError("no leave to make one")
        self.pid = process.pid
        self.inside = ["nsenter", f"--net=/proc/{self.pid}/ns/net", "setpriv", "--pdeathsig", "KILL"]
        self.ip("link set lo up")

    def ip(self, command):
        subprocess.run([*self.inside, "ip", *command.split()], check=True)

    def wrap(self, program, script):
        """Write a script that runs the program on this machine."""
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*self.inside, program])} "$@"\n')
        script.chmod(0o755)
        return script


@contextlib.contextmanager
def two_machines():
    """The server's and the phone's. Neither has a way to any other."""
    with contextlib.ExitStack() as stack:
        try:
            server, phone = Machine(stack), Machine(stack)
            server.ip(f"link add cable type veth peer name cable netns {phone.pid}")
        except (OSError, subprocess.CalledProcessError) as error:
            pytest.skip(f"network namespaces cannot be made here: {error}")
        for machine, address in ((server, SERVER), (phone, PHONE)):
            machine.ip("link set cable addrgenmode none")  # a late IPv6 address makes Chromium drop its requests
            machine.ip(f"address add {address}/24 dev cable")
            machine.ip("link set cable up")
        server.ip(f"route add default via {PHONE}")
        yield server, phone
