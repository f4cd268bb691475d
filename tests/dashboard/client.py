"""A page without a browser: real HTTP and a real websocket, speaking Bokeh's protocol."""

import asyncio
import json
import re
import secrets
from itertools import count
from types import SimpleNamespace
from urllib.parse import urlencode

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

import presets
from model import buildfile
from model.run import MODEL_VERSION

PATIENCE = 120


class Refused(Exception):
    pass


async def fetch(url, **options):
    """Any status is an answer, and a redirect is not followed."""
    client = AsyncHTTPClient(max_clients=600)
    return await client.fetch(url, raise_error=False, follow_redirects=False, request_timeout=PATIENCE, **options)


async def teacher_cookie(server):
    reply = await fetch(f"{server.url}teacher/sign-in", method="POST", body=urlencode({"secret": server.secret}))
    return {"Cookie": reply.headers["Set-Cookie"].partition(";")[0]}


def token_in(page):
    return json.loads(re.search(r'id="session">(.*?)</script>', page.body.decode())[1])["token"]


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

    async def visit(self, files):
        """The page, its files and its websocket."""
        async with asyncio.timeout(PATIENCE):
            page = await self.get("")
            statuses = [answer.code for answer in (page, *await asyncio.gather(*map(self.get, files)))]
        assert set(statuses) == {200}, statuses
        client = await Client.open(self._server.url, page=page)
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


class Client:
    browser = None

    def __init__(self, socket):
        self._socket = socket
        socket.protocol.set_nodelay(True)  # as browsers do
        self._numbers = count(1)
        self._waiting = {}
        self.progress = asyncio.Queue()
        self.told = asyncio.Queue()
        self.key = secrets.token_hex(12)

    @classmethod
    async def open(cls, url, headers=None, page=None):
        page = page or await fetch(url, headers=headers)
        client = cls(await open_socket(url, token_in(page), headers))
        client.url = url
        await client._read()
        client._write("PULL-DOC-REQ", {})
        client._model = {"id": (await client._read())["doc"]["roots"][0]["id"]}
        client._send_event("document_ready", [])
        client._listener = asyncio.create_task(client._listen())
        return client

    @classmethod
    async def teacher(cls, server):
        return await cls.open(f"{server.url}teacher", await teacher_cookie(server))

    @classmethod
    async def pupil(cls, server, name, code=None):
        client = await cls.open(server.url)
        client.name = await client.ask("pupil.join", code=code or server.code, name=name, key=client.key)
        return client

    async def ask(self, request, /, **arguments):
        number = next(self._numbers)
        reply = self._waiting[number] = asyncio.get_running_loop().create_future()
        self.send({"number": number, "name": request, "arguments": arguments})
        async with asyncio.timeout(PATIENCE):
            return await reply

    def send(self, message):
        self.send_raw(json.dumps(message))

    def send_raw(self, data):
        self._send_event("data_event", [["model", self._model], ["data", data]])

    def hand_in(self, design=None, **changes):
        sent = {"model_version": MODEL_VERSION, "label": "Try", "prediction": "", "conclusion": ""}
        sent |= {"key": self.key, "experiment": "marble-delivery"}
        data = buildfile.to_data(design or presets.load("marble-delivery"))
        data["seconds"] = changes.pop("seconds", data["seconds"])
        return self.ask("pupil.hand_in_run", design=data, **sent | changes)

    async def hear(self, topic):
        async with asyncio.timeout(PATIENCE):
            while (message := await self.told.get())["topic"] != topic:
                pass
        return message["data"]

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
        frames = [await self._frame() for _ in range(2 + 2 * json.loads(header).get("num_buffers", 0))]
        return json.loads(frames[1])

    async def _frame(self):
        frame = await self._socket.read_message()
        if frame is None:
            raise ConnectionError("The websocket closed.")
        return frame

    async def _listen(self):
        try:
            while True:
                for event in (await self._read()).get("events", []):
                    if event["kind"] == "MessageSent":
                        sent = dict(dict(event["msg_data"]["values"]["entries"])["data"]["entries"])
                        self._receive(json.loads(sent["text"]))
        except ConnectionError as error:
            for reply in self._waiting.values():
                if not reply.done():
                    reply.set_exception(error)

    def _receive(self, message):
        if "topic" in message:
            self.told.put_nowait(message)
        elif "progress" in message:
            self.progress.put_nowait(message["progress"])
        elif message["number"] is None:
            self.told.put_nowait({"topic": "refusal", "data": message["refusal"]})
        elif (reply := self._waiting.pop(message["number"], None)) is None or reply.cancelled():
            pass
        elif "refusal" in message:
            reply.set_exception(Refused(message["refusal"]))
        else:
            reply.set_result(message["data"])
