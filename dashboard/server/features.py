"""What each page is made of: folders, in order, with their views."""

from collections.abc import Callable
from functools import partial

from dashboard.analysis.compare import views as compare
from dashboard.analysis.energy import views as energy
from dashboard.analysis.report import views as report
from dashboard.analysis.results import views as results
from dashboard.analysis.what_if import views as what_if
from dashboard.builder.board import views as board
from dashboard.builder.editor import views as editor
from dashboard.builder.export import views as export
from dashboard.builder.forces import views as forces
from dashboard.builder.saved_builds import views as saved_builds
from dashboard.builder.sound import views as sound
from dashboard.builder.view3d.solids import packed_solids
from dashboard.carts import views as carts
from dashboard.lessons.authoring import views as authoring
from dashboard.lessons.library import views as library
from dashboard.lessons.player import views as player
from dashboard.pupil.assignments import views as pupil_assignments
from dashboard.pupil.browser_import import views as browser_import
from dashboard.pupil.hand_in import views as hand_in
from dashboard.pupil.presence import views as presence
from dashboard.pupil.sign_in import views as sign_in
from dashboard.server.guest import views as guest
from dashboard.teacher import views as teacher
from dashboard.teacher.assignments import views as assignments
from dashboard.teacher.class_graph import views as class_graph
from dashboard.teacher.class_machine import views as class_machine
from dashboard.teacher.desktop import views as desktop
from dashboard.teacher.roster import views as roster
from dashboard.teacher.wall import views as wall
from dashboard.ui import assets
from dashboard.ui.app import Features
from dashboard.ui.exports import views as exports

LAB: Features = {
    "ui": [],
    "ui/exports": exports.VIEWS,
    "builder/board": board.VIEWS,
    "builder/forces": forces.VIEWS,
    "lessons/library": library.VIEWS,
    "builder/saved_builds": saved_builds.VIEWS,
    "builder/gestures": [],
    "builder/editor": editor.VIEWS,
    "lessons/player": player.VIEWS,
    "builder/chain": [],
    "analysis/compare": compare.VIEWS,
    "analysis/report": report.VIEWS,
    "analysis/results": results.VIEWS,
    "builder/instruments": [],
    "builder/view3d": [],
    "builder/show": [],
    "builder/sound": sound.VIEWS,
    "analysis/what_if": what_if.VIEWS,
    "analysis/energy": energy.VIEWS,
    "lessons/screen": [],
    "lessons/teaching": [],
    "lessons/authoring": authoring.VIEWS,
    "carts": carts.VIEWS,
    "builder/export": export.VIEWS,
    "pupil/browser_import": browser_import.VIEWS,
}
# What a browser stored is the owner's, and would be deleted with a guest's work.
GUEST: Features = {name: views for name, views in LAB.items() if name != "pupil/browser_import"} | {
    "server/guest": guest.VIEWS
}
PUPIL: Features = LAB | {
    "pupil/sign_in": sign_in.VIEWS,
    "pupil/assignments": pupil_assignments.VIEWS,
    "pupil/hand_in": hand_in.VIEWS,
    "pupil/presence": presence.VIEWS,
}
TEACHER: Features = LAB | {
    "teacher": teacher.VIEWS,
    "teacher/wall": wall.VIEWS,
    "teacher/class_machine": class_machine.VIEWS,
    "teacher/assignments": assignments.VIEWS,
    "teacher/class_graph": class_graph.VIEWS,
    "teacher/roster": roster.VIEWS,
    "teacher/backup": [],
}
DESKTOP: Features = TEACHER | {"teacher/desktop": desktop.VIEWS}

ASSETS: dict[str, Callable[[], bytes]] = {
    "page.js": assets.scripts,
    "page.css": partial(assets.styles, list(PUPIL | DESKTOP | GUEST)),
    "solids.bin": packed_solids,
}
"""Files that are made on first use, by their names under assets/."""
