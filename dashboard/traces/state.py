import param

from dashboard.visit.state import State


class Comparison(State):
    overlays = param.Bytes(b"")
    ghost = param.String()
    picked = param.String()
