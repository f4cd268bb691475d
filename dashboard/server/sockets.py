"""Listening, and keeping the number of connections short of what the system allows."""

import errno
import socket
import sys
from contextlib import suppress

from tornado.httpserver import HTTPServer
from tornado.ioloop import IOLoop
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets

from dashboard.addresses import EVERY_NETWORK, LOOPBACK
from model.errors import Refusal

IDLE_SECONDS = 5
"""A browser would hold six idle connections for minutes. This does not apply to its websocket."""
SELECT_LIMIT = 512 if sys.platform == "win32" else None
"""On Windows, Tornado waits with `select`, on a thread that dies for good if it is given more sockets than this."""
_WANTED_FILES = 4096
_OWN_FILES = 48
"""Kept for the database, the files being served and the libraries."""
_PASSING = 40
"""Connections that pupils' open pages may not take: for files, for the teacher, and for saying that it is full."""
_RETRY_SECONDS = 0.01
_PROBE_SECONDS = 0.25
_PORTS_TRIED = 10


def bind(address: str, port: int) -> socket.socket:
    try:
        if port and _is_answered(LOOPBACK if address == EVERY_NETWORK else address, port):
            raise OSError(errno.EADDRINUSE, "in use")
        return bind_sockets(port, address, socket.AF_INET, backlog=1024)[0]
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal("Port {port} is in use. Choose another with --port.", port=port) from None
        raise Refusal(
            "chainlab cannot listen on {address}, port {port}: {cause}.",
            address=address,
            port=port,
            cause=error.strerror,
        ) from None


def bind_any(address: str, first_port: int) -> socket.socket:
    """For someone who cannot choose a port. The same one is likely at each start, so pupils' bookmarks last."""
    for port in range(first_port, first_port + _PORTS_TRIED):
        with suppress(Refusal):
            return bind(address, port)
    return bind(address, 0)


def _is_answered(address: str, port: int) -> bool:
    """Windows and macOS let 0.0.0.0 be bound beside 127.0.0.1, so that binding does not show a port to be free."""
    if not _is_own(address):
        return False
    with socket.socket() as probe:
        probe.settimeout(_PROBE_SECONDS)
        return probe.connect_ex((address, port)) == 0


def _is_own(address: str) -> bool:
    with socket.socket() as trial, suppress(OSError):
        trial.bind((address, 0))
        return True
    return False


def most_connections() -> int:
    """Raise the limit on open files, which macOS starts at 256, and say how many of them connections may have."""
    files = SELECT_LIMIT or _WANTED_FILES
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        allowed, ceiling = (files if it == resource.RLIM_INFINITY else min(it, files) for it in (soft, hard))
        if allowed < ceiling:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (ceiling, hard))
                allowed = ceiling
        files = allowed
    return max(files - _OWN_FILES, files // 2)


class Connections:
    """Takes up to `most` at once. Any more wait in the system's queue, where they use nothing of this process."""

    def __init__(self, listener: socket.socket, most: int) -> None:
        self._listener, self._most = listener, most
        self.most_pages = max(most - _PASSING, most // 2)
        self._streams: list[IOStream] = []
        self._http: HTTPServer | None = None

    def is_crowded(self) -> bool:
        """If so, a browser is asked to close each connection after its answer, so that those waiting get a turn."""
        return len(self._streams) > self._most // 2 and self._count() > self._most // 2

    def serve(self, http: HTTPServer) -> None:
        self._http = http
        self._resume()

    def listen_on(self, address: str) -> None:
        """On the same port. Whoever came in by an address that is no longer listened on is cut off."""
        before = self._listener.getsockname()
        self.stop()
        try:
            self._listener = bind(address, before[1])
        except Refusal:
            self._listener = bind(*before)
            raise Refusal("Another program is using port {port}. Close it and try again.", port=before[1]) from None
        finally:
            self._resume()
        for stream in self._streams:
            if address != EVERY_NETWORK and not stream.closed() and stream.socket.getsockname()[0] != address:
                stream.close()

    def stop(self) -> None:
        IOLoop.current().remove_handler(self._listener)
        self._listener.close()

    def _resume(self) -> None:
        if (http := self._http) and self._listener.fileno() >= 0:
            IOLoop.current().remove_handler(self._listener)
            IOLoop.current().add_handler(self._listener, lambda *_: self._accept(http), IOLoop.READ)

    def _count(self) -> int:
        self._streams = [stream for stream in self._streams if not stream.closed()]
        return len(self._streams)

    def _accept(self, http: HTTPServer) -> None:
        for _ in range(self._most - self._count()):
            try:
                connection, address = self._listener.accept()
            except BlockingIOError:
                return
            except ConnectionError:  # It was closed while it waited.
                continue
            except OSError:  # The system is short of something.
                break
            self._streams.append(IOStream(connection))
            http.handle_stream(self._streams[-1], address)
        IOLoop.current().remove_handler(self._listener)
        IOLoop.current().call_later(_RETRY_SECONDS, self._resume)
