"""Wiping the scraps of deleted rows from the database file, in turns between which others can write.

SQLite's secure_delete zeroes a deleted row and a freed page. But a b-tree page keeps stale copies of rows that once
moved out of it, in space that it no longer uses. Those bytes are zeroed here, by the layout that SQLite documents in
"Database File Format", under "B-tree Pages".
"""

import os
import struct
from collections.abc import Iterator
from io import FileIO

from dashboard.storage.database import Database
from model.errors import Refusal

PARENTS_A_TURN = 2
"""Each has up to some 500 children, of 4 kB."""
_FILE_HEADER = 100
_RESERVED_BYTES_AT = 20
_PAGE_HEADER_BY_TYPE = {2: 12, 5: 12, 10: 8, 13: 8}
_LEAF_HEADER = 8


class Wipe:
    """One pass over every table and index.

    It does not go by page number: when SQLite balances a tree it renumbers the children of a page, so scraps could
    slip behind it. That changes their parent, and the children of a changed parent are wiped again.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._finished_roots: set[int] = set()
        self._begin_tree()

    def take_turn(self) -> bool:
        """Returns whether more is left."""
        try:
            # The file outlasts the transaction: on POSIX, closing it would drop SQLite's lock.
            with FileIO(self._database.path, "r+") as file, self._database.transaction(writing=True) as db:
                roots = {1, *(root for (root,) in db.execute("SELECT rootpage FROM sqlite_master WHERE rootpage"))}
                if roots := roots - self._finished_roots:
                    try:
                        self._wipe_some(_Pages(file, db.execute("PRAGMA page_size").fetchone()[0]), min(roots))
                    finally:
                        db.execute("PRAGMA shrink_memory")  # or SQLite would write its cached scraps back
        except OSError as error:
            raise Refusal(
                "The chainlab computer could not write to its class database: {cause}.", cause=error.strerror
            ) from None
        return bool(roots - self._finished_roots)

    def _begin_tree(self) -> None:
        self._wiped_parents: set[bytes] = set()
        self._share, self._left = 0, 0

    def _wipe_some(self, pages: "_Pages", root: int) -> None:
        left = [it for it in pages.parents(root) if it.in_use() not in self._wiped_parents]
        if len(left) >= self._left:  # The turns grow until they gain on the writers.
            self._share += PARENTS_A_TURN
        self._left, now = len(left), left[: self._share]
        pages.wipe({root, *(child for parent in now for child in parent.children())})
        self._wiped_parents.update(parent.in_use() for parent in now)
        if len(now) == len(left):
            self._finished_roots.add(root)
            self._begin_tree()


class _Page:
    """Of a b-tree. One that is not laid out as such is refused, so that no byte in use is ever zeroed."""

    def __init__(self, content: bytes, header_at: int) -> None:
        self.content, self._header_at = content, header_at
        self._check(len(content) > header_at + _LEAF_HEADER and content[header_at] in _PAGE_HEADER_BY_TYPE)
        kind, self._first_freeblock, self._cell_count, cells_at = struct.unpack_from(">BHHH", content, header_at)
        self.is_leaf = _PAGE_HEADER_BY_TYPE[kind] == _LEAF_HEADER
        self._pointers_at = header_at + _PAGE_HEADER_BY_TYPE[kind]
        self._gap = self._pointers_at + 2 * self._cell_count, cells_at or 65536
        self._check(self._gap[0] <= self._gap[1] <= len(content))

    def in_use(self) -> bytes:
        return self.content[: self._gap[0]] + self.content[self._gap[1] :]

    def last_child(self) -> int:
        return self._page_number(self._header_at + _LEAF_HEADER)

    def children(self) -> list[int]:
        return [*map(self._page_number, self._cells()), self.last_child()]

    def scraps(self) -> list[tuple[int, int]]:
        """From and to, for the gap before the cells and each freeblock among them, unless it is all zeroes."""
        unused, at = [self._gap], self._first_freeblock
        while at:
            self._check(unused[-1][1] <= at <= len(self.content) - 4)
            following, size = struct.unpack_from(">HH", self.content, at)
            self._check(4 <= size <= len(self.content) - at)
            unused.append((at + 4, at + size))
            at = following
        found = [(start, end) for start, end in unused if self.content[start:end] != bytes(end - start)]
        self._check(not any(start <= cell < end for start, end in found for cell in self._cells()))
        return found

    def _cells(self) -> tuple[int, ...]:
        return struct.unpack_from(f">{self._cell_count}H", self.content, self._pointers_at)

    def _page_number(self, at: int) -> int:
        return int.from_bytes(self.content[at : at + 4])

    @staticmethod
    def _check(holds: bool) -> None:
        if not holds:
            raise Refusal("The class database is damaged.")


class _Pages:
    def __init__(self, file: FileIO, size: int) -> None:
        self._file, self._size = file, size
        file.seek(_RESERVED_BYTES_AT)
        self._usable = size - int.from_bytes(file.read(1))

    def parents(self, number: int) -> Iterator[_Page]:
        """This page and those under it, but for the leaves. All of a page's children are at one depth."""
        if not (page := self._read(number)).is_leaf:
            yield page
            if not self._read(page.last_child()).is_leaf:
                for child in page.children():
                    yield from self.parents(child)

    def wipe(self, numbers: set[int]) -> None:
        scraps = [(number, *it) for number in sorted(numbers) for it in self._read(number).scraps()]
        for number, start, end in scraps:
            self._file.seek((number - 1) * self._size + start)
            self._file.write(bytes(end - start))
        if scraps:
            os.fsync(self._file.fileno())

    def _read(self, number: int) -> _Page:
        self._file.seek((number - 1) * self._size)
        return _Page(self._file.read(self._usable), _FILE_HEADER if number == 1 else 0)
