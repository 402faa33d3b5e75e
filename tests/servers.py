"""Servers on loopback, for the slow tests."""

import re
import signal
import socket
import socketserver
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).parent.parent


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError):
            if found := condition():
                return found
        time.sleep(0.2)
    raise TimeoutError


def wait_for_port(port):
    eventually(lambda: not socket.create_connection(("127.0.0.1", port)).close())


def kill_tree(process):
    with suppress(psutil.NoSuchProcess):
        for member in [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]:
            with suppress(psutil.NoSuchProcess):
                member.send_signal(signal.SIGKILL)


@contextmanager
def running(command, log, **options):
    with (
        log.open("w") as output,
        subprocess.Popen(list(map(str, command)), stdout=output, stderr=output, **options) as process,
    ):
        try:
            yield process
        finally:
            kill_tree(process)


@contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class RequestCounter(socketserver.ThreadingTCPServer):
    """It stands before a server, hands every byte on, and notes the first line of each request."""

    daemon_threads = True

    def __init__(self, port_behind):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.port_behind, self.requests = self.server_address[1], port_behind, []

    @contextmanager
    def counting(self):
        """The requests that are made meanwhile."""
        self.requests = []
        yield self.requests
        self.requests = []


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.port_behind)) as behind:
            for end in (behind, self.request):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            answers = threading.Thread(target=_copy, args=(behind, self.request, lambda _: None), daemon=True)
            answers.start()
            _copy(self.request, behind, self._note)
            answers.join()

    def _note(self, sent):
        if line := re.match(rb"(?:GET|HEAD|PUT|POST|DELETE) \S+(?= HTTP/)", sent):
            self.server.requests.append(line[0].decode())


def _copy(source, target, note):
    with suppress(OSError):
        while sent := source.recv(1 << 16):
            note(sent)
            target.sendall(sent)
        target.shutdown(socket.SHUT_WR)
