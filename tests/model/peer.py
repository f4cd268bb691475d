"""A design as Pymunk's nearest equivalent: the same step, a ball that does not spin, and sleeping on.

Pymunk's tiles are free boxes that grip what they stand on, since it has no hinge that changes edge.
It multiplies two shapes' frictions and elasticities, which the values here allow for.
"""

import math

import numpy as np
import pymunk

from model.board import FLOOR, RAMP_THICKNESS, WIDTH
from model.engine.settings import TILE_DENSITY, TILE_FRICTION
from model.parts import Domino, Pendulum, Ramp, Wheel
from tests.model.scenes import STEP

_GRIPPY = 4
_BALL, _FIXED, _TILE, _OTHER = 1, 2, 4, 8
_MEETS = {_BALL: _FIXED | _TILE | _OTHER, _FIXED: _BALL | _TILE, _TILE: _BALL | _FIXED | _TILE, _OTHER: _BALL}


class Peer:
    def __init__(self, design):
        self.space = pymunk.Space()
        self.space.gravity = 0, design.gravity
        self.space.sleep_time_threshold = 0.5
        self.space.idle_speed_threshold = 0.5
        self.bodies = {}
        corners = (-50, -50), (WIDTH + 50, -50), (WIDTH + 50, FLOOR + 50), (-50, FLOOR + 50)
        for index, corner in enumerate(corners):
            self._add(pymunk.Segment(self.space.static_body, corners[index - 1], corner, 50), _FIXED)
        ball = design.ball
        self.ball = self._body(ball, pymunk.Body(1, math.inf), (ball.x, ball.y))
        self.ball.velocity = pymunk.Vec2d(ball.speed, 0).rotated_degrees(ball.direction)
        self._add(pymunk.Circle(self.ball, ball.radius), _BALL, ball.friction / _GRIPPY, ball.bounce)
        makers = {Ramp: self._ramp, Domino: self._tile, Wheel: self._roller, Pendulum: self._pendulum}
        for part in design.parts:
            if type(part) in makers:
                makers[type(part)](part)

    def advance(self, steps):
        step = self.space.step
        for _ in range(steps):
            step(STEP)

    def follow(self, seconds, measure):
        """What `measure` gives at time 0 and after each step."""
        values = [measure()]
        for _ in range(round(seconds / STEP)):
            self.advance(1)
            values.append(measure())
        return np.array(values)

    def _body(self, thing, body, position):
        body.position = position
        self.space.add(body)
        self.bodies[thing.id] = body
        return body

    def _add(self, shape, category, friction=_GRIPPY, elasticity=1):
        shape.friction, shape.elasticity = friction, elasticity
        shape.filter = pymunk.ShapeFilter(categories=category, mask=_MEETS[category])
        self.space.add(shape)

    def _ramp(self, ramp):
        self._add(pymunk.Segment(self.space.static_body, *ramp.ends(), RAMP_THICKNESS / 2), _FIXED)

    def _tile(self, tile):
        size, mass = (tile.width, tile.height), TILE_DENSITY * tile.width * tile.height
        centre = tuple(np.mean(tile.corners(), axis=0))
        body = self._body(tile, pymunk.Body(mass, pymunk.moment_for_box(mass, size)), centre)
        body.angle = math.radians(tile.lean)
        self._add(pymunk.Poly.create_box(body, size), _TILE, math.sqrt(TILE_FRICTION), 0)

    def _roller(self, wheel):
        body = self._body(wheel, pymunk.Body(body_type=pymunk.Body.KINEMATIC), (wheel.x, wheel.y))
        body.angular_velocity = wheel.speed
        self._add(pymunk.Circle(body, wheel.radius), _OTHER, 100 if wheel.speed else _GRIPPY)

    def _pendulum(self, bob):
        body = self._body(bob, pymunk.Body(bob.mass, math.inf), bob.bob())
        self._add(pymunk.Circle(body, bob.radius), _OTHER)
        self.space.add(pymunk.PinJoint(self.space.static_body, body, (bob.x, bob.y)))
