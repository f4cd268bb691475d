from dashboard.analysis.what_if.map.views import MapFormView, MapSideView, MapView
from dashboard.analysis.what_if.real_table.views import RealTableView

VIEWS = [MapFormView, MapView, MapSideView, RealTableView]
