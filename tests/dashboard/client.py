"""A page without a browser: real HTTP and a real websocket, speaking Bokeh's protocol."""

import asyncio
import base64
import json
import re
import secrets
from collections import deque
from types import SimpleNamespace
from urllib.parse import urlencode

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from tests.dashboard.driver import PATIENCE, Driver
from tests.dashboard.pupils import joined, keys_of


async def fetch(url, **options):
    """Any status is an answer, and a redirect is not followed."""
    client = AsyncHTTPClient(max_clients=600)
    return await client.fetch(url, raise_error=False, follow_redirects=False, request_timeout=PATIENCE, **options)


async def teacher_cookie(server):
    reply = await fetch(f"{server.url}teacher/sign-in", method="POST", body=urlencode({"secret": server.secret}))
    return {"Cookie": reply.headers["Set-Cookie"].partition(";")[0]}


def token_in(page):
    return json.loads(re.search(r"data-session>(.*?)</script>", page.body.decode())[1])["token"]


def open_socket(page_url, token, headers=None, **options):
    request = HTTPRequest(f"ws{page_url[4:].rstrip('/')}/ws", headers=headers, request_timeout=PATIENCE, **options)
    return websocket_connect(request, subprotocols=["bokeh", token], max_message_size=2**28)


class Browser:
    """Fetches as Chromium does: over six connections, each kept until the server or the user closes it."""

    CONNECTIONS = 6

    def __init__(self, server):
        self._server = server
        self._free = asyncio.LifoQueue()
        self._writers = []
        for _ in range(self.CONNECTIONS):
            self._free.put_nowait(None)

    async def get(self, path):
        connection = await self._free.get()
        try:
            answer = await self._exchange(connection, path) if connection else None
        except (ConnectionError, asyncio.IncompleteReadError):  # It was closed while idle; a browser tries again.
            answer = None
        if answer is None:
            connection = await asyncio.open_connection("127.0.0.1", self._server.port)
            self._writers.append(connection[1])
            answer = await self._exchange(connection, path)
        if answer.closing:
            connection[1].close()
        self._free.put_nowait(None if answer.closing else connection)
        return answer

    async def visit(self, files, **options):
        """The page, its files and its websocket."""
        async with asyncio.timeout(PATIENCE):
            page = await self.get("")
            statuses = [answer.code for answer in (page, *await asyncio.gather(*map(self.get, files)))]
        assert set(statuses) == {200}, statuses
        client = await Client.open(self._server.url, page=page, **options)
        client.browser = self
        return client

    def close(self):
        for writer in self._writers:
            writer.close()

    async def _exchange(self, connection, path):
        reader, writer = connection
        packed = "Accept-Encoding: gzip\r\n" if path else ""
        writer.write(f"GET /{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{packed}\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))
        return SimpleNamespace(code=int(head.split()[1]), body=body, closing=b"Connection: close" in head)


class Client(Driver):
    browser = None

    def __init__(self, socket):
        super().__init__()
        self._socket = socket
        socket.protocol.set_nodelay(True)  # as browsers do
        self._ids, self._by_data_id = {}, {}
        self.heard = deque(maxlen=200)
        """The latest messages, whole."""

    @classmethod
    async def open(cls, url, headers=None, page=None, **greeting):
        client = await cls.connect(url, headers, page)
        await client.greet(**greeting)
        return client

    @classmethod
    async def pupil(cls, server, name):
        return await joined(await cls.open(server.url, remembers=keys_of(name)), name, server.code)

    @classmethod
    async def connect(cls, url, headers=None, page=None):
        page = page or await fetch(url, headers=headers)
        client = cls(await open_socket(url, token_in(page), headers))
        client.url = url
        await client._read()
        client._write("PULL-DOC-REQ", {})
        content, buffers = await client._read()
        client._add_root(content["doc"]["roots"][0], buffers)
        client._send_event("document_ready", [])
        client._listener = asyncio.create_task(client._listen())
        return client

    @classmethod
    async def teacher(cls, server, **greeting):
        return await cls.open(f"{server.url}teacher", await teacher_cookie(server), **greeting)

    def send_raw(self, role, data):
        self._send_event("data_event", [["model", {"id": self._ids[role]}], ["data", data]])

    async def closed(self):
        await asyncio.wait_for(self._listener, PATIENCE)

    async def close(self):
        self._socket.close()
        if self.browser:
            self.browser.close()
        await self.closed()

    def _send_event(self, name, entries):
        event = {"type": "event", "name": name, "values": {"type": "map", "entries": entries}}
        self._write("PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]})

    def _write(self, kind, content):
        for part in ({"msgid": secrets.token_hex(8), "msgtype": kind}, {}, content):
            self._socket.write_message(json.dumps(part)).add_done_callback(
                lambda sent: sent.cancelled() or sent.exception()
            )

    async def _read(self):
        """A message is a header, metadata, content, and then two frames for each buffer."""
        header = await self._frame()
        _, content, *rest = [await self._frame() for _ in range(2 + 2 * json.loads(header).get("num_buffers", 0))]
        self.heard.append(content)
        return json.loads(content), {json.loads(name)["id"]: it for name, it in zip(rest[::2], rest[1::2], strict=True)}

    async def _frame(self):
        frame = await self._socket.read_message()
        if frame is None:
            raise ConnectionError("The websocket closed.")
        return frame

    async def _listen(self):
        try:
            while True:
                content, buffers = await self._read()
                for event in content.get("events", []):
                    self._apply(event, buffers)
                self.changed()
        except ConnectionError as error:
            self.fail(error)

    def _apply(self, event, buffers):
        if event["kind"] == "RootAdded":
            self._add_root(event["model"], buffers)
        elif event["kind"] == "ModelChanged" and event["model"]["id"] in self._by_data_id:
            self._by_data_id[event["model"]["id"]][event["attr"]] = _value(event["new"], buffers)

    def _add_root(self, model, buffers):
        if model["name"].endswith("ReactiveESM"):
            data = model["attributes"]["data"]
            values = {name: _value(value, buffers) for name, value in data["attributes"].items()}
            self._ids[values["role"]] = model["id"]
            self._by_data_id[data["id"]] = self.params[values["role"]] = values


def _value(sent, buffers):
    if isinstance(sent, dict) and sent.get("type") == "bytes":
        return buffers[sent["data"]["id"]] if isinstance(sent["data"], dict) else base64.b64decode(sent["data"])
    return sent
