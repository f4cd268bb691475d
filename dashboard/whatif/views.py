from dashboard.whatif.map_views import MapFormView, MapSideView, MapView
from dashboard.whatif.real_table_view import RealTableView

VIEWS = [MapFormView, MapView, MapSideView, RealTableView]
