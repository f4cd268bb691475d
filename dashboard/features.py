"""What the page is made of, in order. A feature may use those before it."""

from dashboard.builds.feature import Builds
from dashboard.carts.feature import CartLab
from dashboard.chain.feature import Chain
from dashboard.editing.feature import Editing
from dashboard.energy.feature import Energy
from dashboard.lesson.feature import Lesson
from dashboard.shell.feature import Feature
from dashboard.traces.feature import Traces
from dashboard.view3d.feature import View3d
from dashboard.whatif.feature import WhatIf
from dashboard.workbench.feature import Workbench

FEATURES: tuple[type[Feature], ...] = (
    Workbench,
    Builds,
    Editing,
    Lesson,
    Chain,
    Traces,
    View3d,
    WhatIf,
    Energy,
    CartLab,
)
