"""What each page is made of: folders, in order, with their views."""

from collections.abc import Callable
from functools import partial

from dashboard.assigning import views as assigning
from dashboard.board import views as board
from dashboard.builds import views as builds
from dashboard.carts import views as carts
from dashboard.editor import views as editor
from dashboard.energy import views as energy
from dashboard.exports import views as exports
from dashboard.handing import views as handing
from dashboard.lesson import views as lesson
from dashboard.moving import views as moving
from dashboard.pooling import views as pooling
from dashboard.pupil import views as pupil
from dashboard.results import views as results
from dashboard.roll import views as roll
from dashboard.shell import assets
from dashboard.shell.app import Features
from dashboard.shell.files import Downloader
from dashboard.task import views as task
from dashboard.teacher import views as teacher
from dashboard.traces import views as traces
from dashboard.view3d.solids import packed_solids
from dashboard.wall import views as wall
from dashboard.watched import views as watched
from dashboard.whatif import views as whatif
from dashboard.writing import views as writing

LAB: Features = {
    "shell": [Downloader],
    "board": board.VIEWS,
    "builds": builds.VIEWS,
    "gestures": [],
    "editor": editor.VIEWS,
    "lesson": lesson.VIEWS,
    "chain": [],
    "traces": traces.VIEWS,
    "results": results.VIEWS,
    "instruments": [],
    "view3d": [],
    "whatif": whatif.VIEWS,
    "energy": energy.VIEWS,
    "writing": writing.VIEWS,
    "carts": carts.VIEWS,
    "exports": exports.VIEWS,
    "moving": moving.VIEWS,
}
PUPIL: Features = LAB | {"pupil": pupil.VIEWS, "handing": handing.VIEWS, "watched": watched.VIEWS}
TEACHER: Features = LAB | {
    "teacher": teacher.VIEWS,
    "task": task.VIEWS,
    "wall": wall.VIEWS,
    "assigning": assigning.VIEWS,
    "pooling": pooling.VIEWS,
    "roll": roll.VIEWS,
    "backup": [],
}

ASSETS: dict[str, Callable[[], bytes]] = {
    "page.js": assets.scripts,
    "page.css": partial(assets.styles, list(PUPIL | TEACHER)),
    "solids.bin": packed_solids,
}
"""Files that are made on first use, by their names under assets/."""
