"""What every forked server would otherwise load for itself."""

import dashboard.server  # noqa: F401
from dashboard import features
from dashboard.board.views import BoardView
from model.simulate import warm_up

warm_up()
BoardView.constants()
features.ASSETS["solids.bin"]()
