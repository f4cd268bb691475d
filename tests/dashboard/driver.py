"""What a page's JavaScript does, without a browser: it sends the same messages, and reads the same Params."""

import asyncio
import html
import json
import re
import secrets
from itertools import count

import numpy as np

PATIENCE = 120
FIRST_SCREEN = ("viewer", "lesson", "run-export")


class Refused(Exception):
    """With the notice or the form's error that says why."""


def unpacked(packed):
    """As unpacking.js does, but for `Rows`, which stay as columns."""
    if not packed:
        return None

    def array(found):
        if "$array" not in found:
            return found
        kind, offset, length = found["$array"]
        return np.frombuffer(packed, kind, length, offset)

    return json.loads(packed[int.from_bytes(packed[-4:], "little") : -4], object_hook=array)


class Driver:
    def __init__(self):
        self.params = {}
        """By the role of a component, which for a view is its mount."""
        self.views, self.cues, self.files = {}, [], []
        self.pieces, self._downloading = [], []
        self.page_id = secrets.token_hex(12)
        self._numbers, self._waiting, self._news = count(1), {}, ""
        self._shown, self._used, self._memory = [], [], {}
        self._changed = asyncio.Event()

    async def greet(self, shown=FIRST_SCREEN, **browser):
        self.page_id, self._memory = browser.setdefault("page", self.page_id), browser.get("memory", {})
        await asyncio.gather(self.send("frame", do="hello", browser=browser), self.show(*shown))

    @property
    def greeting_again(self):
        """What this page would tell a new session, after a lost connection."""
        given = [cue["values"] for cue in self.cues if cue["cue"] == "memorise"]
        return {"page": self.page_id, "memory": self._memory | {name: it for own in given for name, it in own.items()}}

    async def show(self, *mounts):
        await self.show_only(*self._shown, *mounts)

    async def show_only(self, *mounts):
        self._shown, self._used = [*dict.fromkeys(mounts)], [*dict.fromkeys([*self._used, *mounts])]
        await self.send("frame", do="shown", mounts=self._shown, used=self._used)

    async def send(self, role, /, **message):
        number, heard = next(self._numbers), len(self.cues)
        answer = self._waiting[number] = asyncio.get_running_loop().create_future()
        carrier, address = ("frame", {"do": "work", "view": role}) if "token" in message else (role, {})
        self.send_raw(carrier, json.dumps({"number": number, "message": address | message}))
        async with asyncio.timeout(PATIENCE):
            if not await answer:
                said = [cue["text"] for cue in self.cues[heard:] if cue["cue"] == "notice"]
                errors = re.findall(r'<p class="error" role="alert">([^<]+)', self.html(role))
                raise Refused(html.unescape((said or errors or [""])[-1]))

    def tokens(self, mount, name):
        """Of the controls for the method or the Param of this name, in the order of the page."""
        return list(dict.fromkeys(re.findall(rf'data-(?:press|entry)="({name}-\w+)"', self.html(mount))))

    async def press(self, mount, name, place=0):
        await self.send(mount, token=self.tokens(mount, name)[place])

    async def enter(self, mount, name, text, place=0):
        await self.send(mount, token=self.tokens(mount, name)[place], text=text)

    async def follow(self, fragment):
        await self.send("frame", do="link", fragment=fragment)

    async def accept(self):
        """Press the button of the latest notice."""
        await self.send("frame", do="accept", notice=self.notice["number"])

    async def until(self, holds):
        async with asyncio.timeout(PATIENCE):
            while not (found := holds()):
                self._changed.clear()
                await self._changed.wait()
        return found

    async def shows(self, mount, words):
        return await self.until(lambda: words in self.text(mount))

    def html(self, mount):
        return self.params.get(mount, {}).get("html", "")

    def text(self, mount):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.html(mount))).split())

    def board(self, name):
        """Of a run, each column has only its first value."""
        value = self.params["board"].get(name)
        value = unpacked(value) if isinstance(value, bytes) else value
        if not value or name not in ("run", "overlays", "replay"):
            return value
        first = value["first"].tobytes()
        return unpacked(first[8 : 8 + int.from_bytes(first[:8], "little")] if name == "run" else first)

    async def whole(self, name):
        """The bytes of which one of the board's Params has the first piece."""
        offered = unpacked(self.params["board"][name])
        content = offered["first"].tobytes()
        while len(content) < offered["size"]:
            await self.send("board", do="piece", of=name, id=offered["id"], start=len(content))
            content += self.pieces.pop()
        return content

    @property
    def notice(self):
        return next((cue for cue in reversed(self.cues) if cue["cue"] == "notice"), {"text": ""})

    def changed(self):
        """Call this after each message."""
        self.views |= json.loads(self.params["frame"].pop("html", "") or "{}")
        self.params |= {mount: {"html": html} for mount, html in self.views.items()}
        news = self.params["frame"].get("news", "")
        for cue in json.loads(news)[1] if news != self._news else ():
            self.cues.append(cue)
            if cue["cue"] == "piece":
                self.pieces.append(self.params["frame"]["file"])
            if cue["cue"] == "download":
                self._downloading.append(self.params["frame"]["file"])
                if not cue["more"]:
                    self.files.append((cue["filename"], b"".join(self._downloading)))
                    self._downloading.clear()
            if cue["cue"] == "answered" and (answer := self._waiting.pop(cue["number"], None)) and not answer.done():
                answer.set_result(cue["done"])
        self._news = news
        self._changed.set()

    def fail(self, error):
        for answer in self._waiting.values():
            if not answer.done():
                answer.set_exception(error)
