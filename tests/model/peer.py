"""A design as Pymunk's nearest equivalent, with the same step and with sleeping on.

Its dominoes are free boxes that grip what they stand on, since it has no hinge that changes edge. A wheel has high
friction in place of grip. There is no rolling friction, and only a spring has damping.
It has no rope over a sheave, no drum, no push and no air. Those are forces that Python works out before each step.
"""

import math
from itertools import pairwise

import numpy as np
import pymunk

from model.designs.joining import gearings, passing_through, path_of
from model.geometry.board import FLOOR, WIDTH
from model.geometry.pieces import offset
from model.parts import (
    Ball,
    Block,
    Coil,
    Domino,
    Fan,
    Gear,
    Glue,
    Lever,
    Pendulum,
    Pin,
    Pulley,
    Push,
    Rope,
    Spring,
    Wheel,
)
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
        self._design, self._before_step, self._releases = design, [], releases or {}
        for part in design.things:
            self._add_part(part)
        self._join()
        for part in design.things:
            if (gate := getattr(part, "waits_for", "")) and part.id in self.bodies:
                self._hold(part, self._releases.get(gate, math.inf))
        self._waiting.sort(key=lambda entry: entry[0])
        self.ball = self.bodies.get("ball")
        if exact:
            self.space.collision_slop, self.space.iterations = 0.01, 40
            self.space.on_collision(pre_solve=self._take_the_lower)

    @property
    def has_python_forces(self):
        return bool(self._before_step)

    def advance(self, steps):
        step, end = self.space.step, self._steps + steps
        while self._steps < end:
            while self._waiting and self._waiting[0][0] <= self._steps:
                self._waiting.pop(0)[1]()
            until = min(end, math.ceil(min(self._waiting[0][0], end))) if self._waiting else end
            for number in range(self._steps, until if self._before_step else 0):
                for apply in self._before_step:
                    apply(number * STEP)
                step(STEP)
            for _ in range(0 if self._before_step else until - self._steps):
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
        spec, ground, at = self._design.body_of(part), self.space.static_body, (part.x, part.y)
        pieces = [piece for piece in part.placed() if piece.solid]
        owners = [ground] * len(pieces)
        if isinstance(part, Ball | Block):
            owners = [self._body(part, part.mass, spec.inertia or math.inf, at)]
            owners[0].velocity, owners[0].angle = spec.velocity, math.radians(part.pose().angle)
            owners[0].angular_velocity = spec.spin
        elif isinstance(part, Gear):
            owners = [self._body(part, part.mass, spec.inertia, at)]
            self.space.add(pymunk.PivotJoint(ground, owners[0], at))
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

    def _holder(self, name):
        return self.bodies[name] if name else self.space.static_body

    def _starts_at(self, part):
        return self._releases.get(part.waits_for, math.inf) if part.waits_for else 0

    def _join(self):
        design, add = self._design, self.space.add
        for a, b, shares_axle in gearings(design.things):
            ratio = 1 if shares_axle else -b.radius / a.radius
            add(pymunk.GearJoint(self.bodies[a.id], self.bodies[b.id], 0, ratio))
        for part in design.things:
            if isinstance(part, Pin | Glue):
                a, b = self._holder(part.a), self._holder(part.b)
                add(pymunk.PivotJoint(a, b, (part.x, part.y)))
                if isinstance(part, Glue):
                    add(pymunk.GearJoint(a, b, b.angle - a.angle, 1))
            if isinstance(part, Pin | Gear) and part.torque:
                a, b = (self._holder(name) for name in ((part.a, part.b) if isinstance(part, Pin) else (part.id, "")))
                self._motor(part, pymunk.SimpleMotor(a, b, 0))
            elif isinstance(part, Rope | Coil):
                self._cord(part)
            elif isinstance(part, Push):
                self._push(part)
        for pair in passing_through(design.things):
            a, b = (self.bodies[name] for name in pair)
            for joint in set(a.constraints) & set(b.constraints):
                joint.collide_bodies = False
        if design.air:
            self._before_step.append(self._blow)

    def _motor(self, part, motor):
        motor.max_force = part.torque
        self.space.add(motor)
        self._waiting.append((self._starts_at(part) / STEP, lambda: setattr(motor, "rate", part.speed)))

    def _cord(self, part):
        path = path_of(part.joints()[0], {thing.id: thing for thing in self._design.things})
        ends = [(body := self._holder(it.on), body.world_to_local(it.at), it.drum) for it in path]
        (a, on_a, _), (b, on_b, _), length = ends[0], ends[-1], math.dist(path[0].at, path[-1].at)
        if isinstance(part, Coil):
            self.space.add(pymunk.DampedSpring(a, b, on_a, on_b, length - part.stretch, part.stiffness, part.damping))
        elif len(path) == 2 and not any(it.drum for it in path):
            self.space.add(pymunk.SlideJoint(a, b, on_a, on_b, 0, length + part.slack))
        else:
            self._before_step.append(_StiffRope(ends, part.slack).pull)

    def _push(self, push):
        body, start = self.bodies[push.on], self._starts_at(push)
        at, angle = body.world_to_local((push.x, push.y)), body.angle

        def apply(t):
            if start <= t + STEP / 2 < start + push.seconds:
                force = pymunk.Vec2d(*offset((0, 0), push.direction, push.force)).rotated(
                    push.turns * (body.angle - angle)
                )
                body.apply_force_at_world_point(force, body.local_to_world(at))

        self._before_step.append(apply)

    def _blow(self, t):
        design = self._design
        for part in (*design.parts_of(Ball), *design.parts_of(Block)):
            body = self.bodies[part.id]
            flow = -body.velocity
            for fan in design.parts_of(Fan):
                way = pymunk.Vec2d(*offset((0, 0), fan.direction, 1))
                along, aside = way.dot(body.position - (fan.x, fan.y)), way.cross(body.position - (fan.x, fan.y))
                if 0 <= along <= fan.length and abs(aside) <= fan.width / 2 and t >= self._starts_at(fan):
                    flow += way * fan.speed
            if isinstance(part, Ball):
                volume, swept = 4 / 3 * math.pi * part.radius**3, 0.47 * math.pi * part.radius**2 * flow.length
            else:
                along, across = flow.rotated(-body.angle)
                volume, swept = (
                    20 * part.width * part.height,
                    20 * (abs(along) * part.height + abs(across) * part.width),
                )
            body.force += 1e-6 * design.air * (flow * swept / 2 - (0, volume * design.gravity))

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


class _StiffRope:
    """A spring along the path, as stiff as the step allows. A drum is taken to be much smaller than its leg."""

    def __init__(self, ends, slack):
        self.ends = ends
        give = sum(4 / body.mass + drum**2 / body.moment for body, _, drum in ends if body.body_type == body.DYNAMIC)
        self.stiffness, self.damping = 0.5 / (give * STEP**2), 0.5 / (give * STEP)
        self.last = self._measure()[0]
        self.length = self.last + slack

    def _measure(self):
        points = [body.local_to_world(at) for body, at, _ in self.ends]
        (first, _, on_first), (last, _, on_last) = self.ends[0], self.ends[-1]
        points[0] += (points[1] - points[0]).perpendicular_normal() * on_first
        points[-1] += (points[-1] - points[-2]).perpendicular_normal() * on_last
        legs = [two - one for one, two in pairwise(points)]
        return sum(leg.length for leg in legs) + on_first * first.angle - on_last * last.angle, points, legs

    def pull(self, _):
        length, points, legs = self._measure()
        tension = self.stiffness * (length - self.length) + self.damping * (length - self.last) / STEP
        self.last = length
        if length > self.length and tension > 0:
            ways = [pymunk.Vec2d(0, 0), *(leg.normalized() for leg in legs), pymunk.Vec2d(0, 0)]
            for (body, _, _), point, (before, after) in zip(self.ends, points, pairwise(ways), strict=True):
                if body.body_type == body.DYNAMIC:
                    body.apply_force_at_world_point((after - before) * tension, point)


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
