from model.board import FLOOR
from model.bodies import Body, Motion
from model.fields import Choice, Text, declare
from model.handles import Dial, Handles, centred, radius_grips
from model.parts.part import LONGEST_ID, Moving, Offer, bounce_field, friction_field, mass_field, quantity, turn
from model.pieces import Look, Piece, disc, offset, rod

OWN_BALL = "ball"
"""The id of a design's own ball."""
INERTIA_SHARES = {"none": 0.0, "solid": 2 / 5, "hollow": 2 / 3, "hoop": 1.0}
"""k in I = k m r²."""
_SKIN = Look("ball", "sphere", layer=4)
_MARK = Look("mark", layer=5)
_HOLLOWS = {"hollow": 0.45, "hoop": 0.7}


class Ball(Moving):
    """A ball. x, y is its centre."""

    kind = "ball"
    about = "Gravity pulls the ball down. It keeps going sideways until something pushes it."
    leaves_out = "It spins only if you set Rolling, and there is no air to slow it."
    offers = (Offer("Ball"),)
    measures = ("top_speed", "top_height")
    tracked = 3

    id: str = declare(Text, OWN_BALL, longest=LONGEST_ID, label="Id", doc="The part's name in logs and files.")
    radius: float = quantity(14, 6, 40, "px", "Radius", "Half the ball's width.")
    speed: float = quantity(0, 0, 1500, "px/s", "Launch speed", "How fast the ball starts.", step=10)
    direction: float = turn(0, "Launch direction", "0 is right, 90 is down.")
    bounce: float = bounce_field(0.35)
    friction: float = friction_field(0.03)
    mass: float = mass_field(1, "1 is an ordinary ball, whatever its size.")
    rolling: str = declare(
        Choice, "none", objects=list(INERTIA_SHARES), label="Rolling", doc="None slides. The others spin as they go."
    )
    rolling_friction: float = quantity(0.01, 0, 0.2, "", "Rolling friction", "How much rolling slows it.", step=0.01)

    def pieces(self) -> list[Piece]:
        marks = [] if self.rolling == "none" else [rod(_MARK, 0, self.radius * 0.7, self.radius * 0.25)]
        if self.rolling in _HOLLOWS:
            marks.append(disc(_MARK._replace(form="drum"), self.radius * _HOLLOWS[self.rolling]))
        marks = [mark._replace(look=mark.look._replace(depth=2 * self.radius + 1), solid=False) for mark in marks]
        return [disc(_SKIN, self.radius), *marks]

    def base(self) -> float:
        return self.radius

    def body(self) -> Body:
        inertia = INERTIA_SHARES[self.rolling] * self.mass * self.radius**2
        return Body(
            Motion.FREE,
            self.mass,
            inertia,
            datum=FLOOR - self.radius,
            velocity=offset((0, 0), self.direction, self.speed),
            bounce=self.bounce,
            friction=self.friction,
            rolling_resistance=self.rolling_friction * self.radius if inertia else 0.0,
            scores=True,
        )

    def handles(self) -> Handles:
        aim = Dial("direction", offset((0, 0), self.direction, self.radius), self.direction)
        box = centred(2 * self.radius, 2 * self.radius)
        return Handles(box, radius_grips(self.radius), (aim,), label=(0, -self.radius))

    def misplaced(self, across: float, down: float, tilt: float) -> dict[str, float]:
        return {}
