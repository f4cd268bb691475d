"""What every forked server would otherwise load for itself."""

import sys

from bokeh.util.dependencies import is_installed

from dashboard.builder.board.views import BoardView
from dashboard.server import features
from dashboard.server.start import load_languages
from model.language.reader import ENGLISH
from model.simulate import warm_up

# The portable folder has neither, so no page may come to need them.
sys.modules |= dict.fromkeys(("pandas", "panel_material_ui"))
is_installed.cache_clear()  # Bokeh has already found pandas.
warm_up()
load_languages()
BoardView.constants(ENGLISH)
features.ASSETS["solids.bin"]()
