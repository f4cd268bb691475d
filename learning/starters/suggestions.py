"""The what-if map that each starter suggests. The steps land on round numbers and on the starter's own values."""

from model.sweep import Axis

SUGGESTED_MAPS: dict[str, tuple[Axis, Axis]] = {
    "marble-delivery": (Axis("ramp-3.angle", 0, 40, 41), Axis("ramp-1.angle", 5, 35, 31)),
    "pass-it-along": (Axis("domino-8.x", 566, 636, 36), Axis("domino-7.height", 30, 110, 41)),
    "motor-powered-delivery": (Axis("wheel-1.speed", -10, 10, 41), Axis("wheel-1.grip", 0, 1, 21)),
    "missing-link": (Axis("domino-7.x", 566, 686, 61), Axis("domino-6.height", 30, 130, 51)),
    "playground-swing": (Axis("pendulum-1.angle", -90, 0, 46), Axis("pendulum-1.length", 220, 340, 25)),
    "glide-in-space": (Axis("gravity", 0, 100, 51), Axis("ball.direction", -90, 0, 91)),
    "newtons-cradle": (Axis("pendulum-5.mass", 0.5, 10, 39), Axis("pendulum-1.angle", -45, -5, 41)),
    "seesaw-catapult": (Axis("weight.x", 30, 180, 31), Axis("weight.mass", 1, 10, 37)),
    "rolling-race": (Axis("hollow.friction", 0, 0.15, 31), Axis("hollow.mass", 1, 10, 19)),
    "loop-the-loop": (Axis("ball.y", 20, 220, 41), Axis("ball.friction", 0, 0.04, 21)),
    "bucket-lift": (Axis("ball.mass", 0.5, 10, 39), Axis("block-1.mass", 0.5, 10, 39)),
    "grand-machine": (Axis("ball-2.mass", 0.2, 3, 29), Axis("block-1.mass", 0.2, 3, 29)),
}

SUGGESTED_MEASURES = {"newtons-cradle": "pendulum-5.top_height", "rolling-race": "gate-3.time"}
"""What to colour the map by, for a starter that has no goal and no tiles."""
