"""What every forked server would otherwise load for itself."""

import dashboard.server.start  # noqa: F401
from dashboard.builder.board.views import BoardView
from dashboard.server import features
from model.simulate import warm_up

warm_up()
BoardView.constants()
features.ASSETS["solids.bin"]()
