"""It stands before a server, hands every byte on, and notes the first line of each request.

It is a process of its own, since Arrow's client for Google waits for an answer while it holds Python's lock.
"""

import re
import socket
import socketserver
import sys
import threading
from contextlib import contextmanager, suppress

from servers import free_port, running, wait_for_port


class RequestCounter:
    def __init__(self, port, log):
        self.port, self._log = port, log

    @contextmanager
    def counting(self):
        """The requests that were made meanwhile, once it has ended."""
        before, requests = len(self._log.read_text().splitlines()), []
        yield requests
        requests += self._log.read_text().splitlines()[before:]


@contextmanager
def counter_before(port_behind, folder):
    port, log = free_port(), folder / "requests.log"
    with running([sys.executable, __file__, port, port_behind], log):
        wait_for_port(port)
        yield RequestCounter(port, log)


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", int(sys.argv[2]))) as behind:
            for end in (behind, self.request):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            answers = threading.Thread(target=_copy, args=(behind, self.request), daemon=True)
            answers.start()
            _copy(self.request, behind)
            answers.join()


def _copy(source, target):
    with suppress(OSError):
        while sent := source.recv(1 << 16):
            if line := re.match(rb"(?:GET|HEAD|PUT|POST|DELETE) \S+(?= HTTP/)", sent):
                print(line[0].decode() + "\n", end="", flush=True)
            target.sendall(sent)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


if __name__ == "__main__":
    socketserver.ThreadingTCPServer(("127.0.0.1", int(sys.argv[1])), _Relay).serve_forever()
