"""Scripts, styles and fonts. Each is compressed once, however many pupils fetch it."""

import asyncio
import gzip
import hashlib
import mimetypes
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from tornado.web import HTTPError, RequestHandler

# Windows' registry can name other types for these, and browsers then refuse them.
_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}


@dataclass(frozen=True)
class _Packed:
    content: bytes
    etag: str


def _pack(file: Path) -> _Packed:
    content = file.read_bytes()
    return _Packed(gzip.compress(content, 6, mtime=0), f'W/"{hashlib.sha256(content).hexdigest()[:24]}"')


@lru_cache(maxsize=512)
def _packing(file: Path, _modified: int) -> asyncio.Future[_Packed]:
    """The future is what is kept, so that a class which asks all at once waits for one compression."""
    return asyncio.get_running_loop().run_in_executor(None, _pack, file)


class Files(RequestHandler):
    """Serves from `root`. Its route must match only plain relative paths."""

    def initialize(self, root: Path) -> None:
        self.root = root

    async def get(self, path: str) -> None:
        file = self.root / path
        try:
            packed = await _packing(file, file.stat().st_mtime_ns)
        except OSError:
            raise HTTPError(404) from None
        self.set_header("Content-Type", _TYPES.get(file.suffix) or mimetypes.guess_type(file)[0] or "text/plain")
        self.set_header("Cache-Control", "no-cache")  # a browser asks each time, so an upgrade leaves nothing stale
        self.set_header("Vary", "Accept-Encoding")
        self.set_header("Etag", packed.etag)
        if self.check_etag_header():
            self.set_status(304)
        elif "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(packed.content)
        else:
            self.write(await asyncio.to_thread(file.read_bytes))
