"""Scripts, styles and fonts. Each is compressed once, however many pupils fetch it."""

import asyncio
import errno
import gzip
import hashlib
import mimetypes
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path

from tornado.web import HTTPError, RequestHandler

# Windows' registry can name other types for these, and browsers then refuse them.
_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}
_NO_SUCH_FILE = (errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.ENAMETOOLONG)
_MOST_KEPT = 512


@dataclass(frozen=True)
class _Packed:
    content: bytes
    etag: str


def _pack(make: Callable[[], bytes]) -> _Packed:
    content = make()
    return _Packed(gzip.compress(content, 6, mtime=0), f'W/"{hashlib.sha256(content).hexdigest()[:24]}"')


_packings: dict[Hashable, asyncio.Future[_Packed]] = {}
"""The future is kept, so that a class which asks at once waits for one compression."""


async def _packed(key: Hashable, make: Callable[[], bytes]) -> _Packed:
    if key not in _packings:
        _packings[key] = asyncio.get_running_loop().run_in_executor(None, _pack, make)
    kept = _packings[key]
    if len(_packings) > _MOST_KEPT:
        del _packings[next(iter(_packings))]
    try:
        return await kept
    except Exception:
        if _packings.get(key) is kept:
            del _packings[key]
        raise


class _Compressed(RequestHandler):
    async def send(self, file: Path, key: Hashable, make: Callable[[], bytes]) -> None:
        try:
            packed = await _packed(key, make)
        except OSError as error:
            raise HTTPError(404 if error.errno in _NO_SUCH_FILE else 503) from None
        self.set_header("Content-Type", _TYPES.get(file.suffix) or mimetypes.guess_type(file)[0] or "text/plain")
        # Without a version in the address a browser asks each time, so an upgrade leaves nothing stale.
        self.set_header("Cache-Control", "max-age=31536000" if "v" in self.request.query_arguments else "no-cache")
        self.set_header("Vary", "Accept-Encoding")
        self.set_header("Etag", packed.etag)
        if self.check_etag_header():
            self.set_status(304)
        elif "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(packed.content)
        else:
            self.write(await asyncio.to_thread(gzip.decompress, packed.content))


class Files(_Compressed):
    """Serves from `root`. Its route must match only plain relative paths."""

    def initialize(self, root: Path) -> None:
        self.root = root

    async def get(self, path: str) -> None:
        file = self.root / path
        await self.send(file, file, file.read_bytes)


class GeneratedFile(_Compressed):
    """Serves what a function makes, the first time that it is wanted."""

    def initialize(self, make: Callable[[], bytes]) -> None:
        self.make = make

    async def get(self) -> None:
        await self.send(Path(self.request.path), self.make, self.make)
