"""What every forked server would otherwise load for itself."""

from dashboard.builder.board.views import BoardView
from dashboard.server import features
from dashboard.server.start import load_languages
from model.language.reader import ENGLISH
from model.simulate import warm_up

warm_up()
load_languages()
BoardView.constants(ENGLISH)
features.ASSETS["solids.bin"]()
