"""What a teacher has set. Each function works inside its caller's transaction."""

from dataclasses import dataclass
from sqlite3 import Connection


@dataclass(frozen=True)
class Task:
    id: int
    title: str


def of_class(db: Connection, class_id: int) -> list[Task]:
    """Oldest first."""
    return [Task(**row) for row in db.execute("SELECT id, title FROM tasks WHERE class_id = ? ORDER BY id", [class_id])]


def current(db: Connection, class_id: int) -> Task | None:
    return next(reversed(of_class(db, class_id)), None)
