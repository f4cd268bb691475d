"""A design as Pymunk's nearest equivalent, with the same step and with sleeping on.

Its dominoes are free boxes that grip what they stand on, since it has no hinge that changes edge. A wheel has high
friction in place of grip. There is no rolling friction, and only a spring has damping.
"""

import math

import numpy as np
import pymunk

from model.geometry.board import FLOOR, WIDTH
from model.geometry.pieces import offset
from model.parts import Ball, Block, Domino, Lever, Pendulum, Pulley, Spring, Wheel
from tests.model.scenes import STEP

_ARC_DEGREES = 3


class Peer:
    """Pymunk multiplies two shapes' frictions, and their bounces, where chainlab takes the lower.

    The values here make the products right between a ball or block and anything fixed. With `exact`, a callback sets
    every pair's, which is too slow to time. `releases` gives the time at which each gate lets its parts go.
    """

    def __init__(self, design, exact=False, releases=None):
        self.space = pymunk.Space()
        self.space.gravity = 0, design.gravity
        self.space.sleep_time_threshold = 0.5
        self.space.idle_speed_threshold = 0.5
        self.bodies, self._materials, self._steps, self._waiting = {}, {}, 0, []
        frictions = [block.friction for block in design.parts_of(Block)]
        self._fixed_friction = math.sqrt(max(frictions) or 1) if frictions else 4
        corners = (-50, -50), (WIDTH + 50, -50), (WIDTH + 50, FLOOR + 50), (-50, FLOOR + 50)
        for index, corner in enumerate(corners):
            self._add(pymunk.Segment(self.space.static_body, corners[index - 1], corner, 50))
        for part in design.things:
            self._add_part(part)
            if gate := getattr(part, "waits_for", ""):
                self._hold(part, (releases or {}).get(gate, math.inf))
        self._waiting.sort(key=lambda entry: entry[0])
        self.ball = self.bodies.get("ball")
        if exact:
            self.space.collision_slop, self.space.iterations = 0.01, 40
            self.space.on_collision(pre_solve=self._take_the_lower)

    def advance(self, steps):
        step, end = self.space.step, self._steps + steps
        while self._steps < end:
            while self._waiting and self._waiting[0][0] <= self._steps:
                self._waiting.pop(0)[1]()
            until = min(end, math.ceil(min(self._waiting[0][0], end))) if self._waiting else end
            for _ in range(until - self._steps):
                step(STEP)
            self._steps = until

    def follow(self, seconds, measure):
        """What `measure` gives at time 0 and after each step."""
        values = [measure()]
        for _ in range(round(seconds / STEP)):
            self.advance(1)
            values.append(measure())
        return np.array(values)

    def _take_the_lower(self, arbiter, space, data):
        frictions, bounces = zip(*(self._materials[shape] for shape in arbiter.shapes), strict=True)
        arbiter.friction = min((value for value in frictions if value is not None), default=0.25)
        arbiter.restitution = min((value for value in bounces if value is not None), default=0)

    def _add(self, shape, part=None):
        friction, bounce = getattr(part, "friction", None), getattr(part, "bounce", None)
        self._materials[shape] = friction, bounce
        shape.friction = self._fixed_friction if friction is None else friction / self._fixed_friction
        shape.elasticity = 1 if bounce is None else bounce
        if isinstance(part, Domino):
            shape.friction, shape.elasticity = 0.5, 0
        elif isinstance(part, Wheel):
            shape.friction = 100
        self.space.add(shape)

    def _body(self, part, mass, moment, position, name=None):
        body = self.bodies[name or part.id] = pymunk.Body(mass, moment)
        body.position = position
        self.space.add(body)
        return body

    def _add_part(self, part):
        spec, ground, at = part.body(), self.space.static_body, (part.x, part.y)
        pieces = [piece for piece in part.placed() if piece.solid]
        owners = [ground] * len(pieces)
        if isinstance(part, Ball | Block):
            owners = [self._body(part, part.mass, spec.inertia or math.inf, at)]
            owners[0].velocity, owners[0].angle = spec.velocity, math.radians(part.pose().angle)
        elif isinstance(part, Domino):
            moment = pymunk.moment_for_box(spec.mass, (part.width, part.height))
            owners = [self._body(part, spec.mass, moment, pieces[0][1:3])]
            owners[0].angle = math.radians(part.lean)
        elif isinstance(part, Wheel):
            owners = [self._body(part, 1, 1, at)] * len(pieces)
            owners[0].body_type = pymunk.Body.KINEMATIC
            owners[0].angular_velocity = part.speed
        elif isinstance(part, Pendulum):
            owners = [self._body(part, part.mass, math.inf, part.bob())]
            self.space.add(pymunk.PinJoint(ground, owners[0], at))
        elif isinstance(part, Lever):
            owners = [self._lever(part, pieces[0])]
        elif isinstance(part, Spring):
            owners = [self._spring(part, pieces[0])]
        elif isinstance(part, Pulley):
            left, right = self._buckets(part)
            owners = [left if piece.slide[1] < 0 else right for piece in pieces]
        for body, piece in zip(owners, pieces, strict=True):
            for shape in _shapes(body, piece):
                self._add(shape, part)

    def _lever(self, lever, rod):
        body = self._body(lever, lever.mass, lever.mass * lever.length**2 / 12, (rod.x, rod.y))
        body.angle, limit = math.radians(lever.angle), math.radians(lever.limit)
        self.space.add(pymunk.PivotJoint(self.space.static_body, body, (lever.x, lever.y)))
        if lever.limit < 180:
            self.space.add(pymunk.RotaryLimitJoint(self.space.static_body, body, -limit, limit))
        return body

    def _spring(self, spring, plate):
        body, ground = self._body(spring, spring.mass, math.inf, (plate.x, plate.y)), self.space.static_body
        foot, half = (spring.x, spring.y), plate.length / 2
        near, far = (offset(foot, spring.direction, along) for along in (spring.length / 5 - half, 2000))
        self.space.add(pymunk.GrooveJoint(ground, body, near, far, (0, 0)))
        rest, drag = spring.length - half, spring.damping * spring.mass
        self.space.add(pymunk.DampedSpring(ground, body, foot, (0, 0), rest, spring.stiffness, drag))
        return body

    def _buckets(self, pulley):
        """Pymunk has no pulley. A long, light beam that the buckets' cords hang from does the same for small turns."""
        ground, arm, clear = self.space.static_body, 20_000, pulley.radius + 40
        beam = self._body(pulley, 1, arm**2 * 0.001, (pulley.x, pulley.y), f"{pulley.id} beam")
        self.space.add(pymunk.PivotJoint(ground, beam, (pulley.x, pulley.y)))
        buckets = []
        for side, drop, mass in ((-1, pulley.left, pulley.left_mass), (1, pulley.right, pulley.right_mass)):
            x = pulley.x + side * pulley.radius
            bucket = self._body(
                pulley, mass, math.inf, (x, pulley.y + drop), pulley.id if side > 0 else f"{pulley.id} left"
            )
            self.space.add(pymunk.GrooveJoint(ground, bucket, (x, pulley.y + min(clear, drop)), (x, 2000), (0, 0)))
            self.space.add(
                pymunk.GrooveJoint(bucket, beam, (side * arm - 200, -drop), (side * arm + 200, -drop), (side * arm, 0))
            )
            buckets.append(bucket)
        return buckets

    def _hold(self, part, until):
        """Pymunk's way to keep a body where it is, at no cost, is to make it static."""
        body = self.bodies[part.id]
        kind, state = body.body_type, (body.mass, body.moment, body.velocity, body.angular_velocity)
        joints = list(body.constraints)
        self.space.remove(*joints)
        body.body_type = pymunk.Body.STATIC

        def release():
            body.body_type = kind
            if kind == pymunk.Body.DYNAMIC:
                body.mass, body.moment = state[:2]
            body.velocity, body.angular_velocity = state[2:]
            self.space.add(*joints)

        self._waiting.append((until / STEP, release))


def _shapes(body, piece):
    if piece.sweep:
        turns = piece.angle + np.linspace(0, piece.sweep, math.ceil(piece.sweep / _ARC_DEGREES) + 1)
        line = [offset((piece.x, piece.y), turn, piece.length / 2) for turn in turns]
        return [pymunk.Segment(body, *line[n : n + 2], piece.rounding) for n in range(len(line) - 1)]
    corners = [body.world_to_local(corner) for corner in piece.core()]
    if corners[0].get_distance(corners[2]) < 1e-9:
        return [pymunk.Circle(body, piece.rounding, corners[0])]
    if min(piece.length, piece.width) == 2 * piece.rounding:
        return [pymunk.Segment(body, corners[0], corners[2], piece.rounding)]
    return [pymunk.Poly(body, corners, radius=piece.rounding)]
