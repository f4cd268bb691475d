"""Scripts, styles and fonts. Each is compressed once, however many pupils fetch it."""

import asyncio
import errno
import gzip
import hashlib
import mimetypes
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


def _pack(file: Path) -> _Packed:
    content = file.read_bytes()
    return _Packed(gzip.compress(content, 6, mtime=0), f'W/"{hashlib.sha256(content).hexdigest()[:24]}"')


_packings: dict[Path, tuple[int, asyncio.Future[_Packed]]] = {}
"""With when the file was changed. The future is kept, so that a class which asks at once waits for one compression."""


async def _packed(file: Path) -> _Packed:
    modified = file.stat().st_mtime_ns
    if file not in _packings or _packings[file][0] != modified:
        _packings[file] = modified, asyncio.get_running_loop().run_in_executor(None, _pack, file)
    kept = _packings[file]
    if len(_packings) > _MOST_KEPT:
        del _packings[next(iter(_packings))]
    try:
        return await kept[1]
    except Exception:
        if _packings.get(file) is kept:
            del _packings[file]
        raise


class Files(RequestHandler):
    """Serves from `root`. Its route must match only plain relative paths."""

    def initialize(self, root: Path) -> None:
        self.root = root

    async def get(self, path: str) -> None:
        file = self.root / path
        try:
            packed = await _packed(file)
        except OSError as error:
            raise HTTPError(404 if error.errno in _NO_SUCH_FILE else 503) from None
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
            self.write(await asyncio.to_thread(gzip.decompress, packed.content))
