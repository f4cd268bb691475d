"""What every forked server would otherwise load for itself."""

import dashboard.server.start  # noqa: F401
from dashboard.builder.board.views import BoardView
from dashboard.server import features
from model.language.reader import ENGLISH
from model.simulate import warm_up

warm_up()
BoardView.constants(ENGLISH)
features.ASSETS["solids.bin"]()
