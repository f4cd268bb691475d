"""Two carts on a school track, worked out step by step, and the files that instruments write of them."""

import io
import random
from dataclasses import dataclass, replace

import numpy as np
import openpyxl

STEP = 0.001


@dataclass
class Experiment:
    """The carts are launched, coast against friction, meet, and come to the end stops or into hands."""

    masses: tuple = (0.25, 0.5)
    before: tuple = (0.6, 0.0)
    restitution: float = 0.8
    parting: float = 0
    """For an explosion."""
    impact: float = 1.5
    contact: float = 0.03
    friction: float = 0.03
    ending: str = "stop"
    outside: float = 0
    """The share of each velocity that something else takes during the impact."""
    rate: float = 50
    noise: float = 0.0002
    seed: int = 0
    launches: tuple = ()
    """For each cart, how long before the impact it is launched and how long that takes."""
    overshoot: float = 0
    """The share of its speed that a cart loses as the hand slides off it."""
    resolution: float = 0
    """An encoder's step."""
    echoes: tuple = ()
    """Stray readings, as a cart, a share of the way through the recording, and what is read."""
    fidget: float = 0
    """How far a hand on a waiting cart moves its reading."""

    @property
    def after(self):
        (m1, m2), (u1, u2) = self.masses, self.before
        centre, apart = (m1 * u1 + m2 * u2) / (m1 + m2), self.parting or self.restitution * (u1 - u2)
        return tuple((1 - self.outside) * (centre + it * apart / (m1 + m2)) for it in (-m2, m1))

    def velocities(self, times):
        chance, found = random.Random(self.seed), []
        ends = [self.impact + chance.uniform(0.7, 1.5) for _ in range(2)]
        if self.restitution == 0 and not self.parting:
            ends[1] = ends[0]
        launches = self.launches or [(chance.uniform(0.8, 1.1), 0.25) for _ in range(2)]
        for u, v, end, (lead, push) in zip(self.before, self.after, ends, launches, strict=True):
            early = u + np.sign(u) * self.friction * (self.impact - times)
            early *= _eased(times, self.impact - lead, push)
            early *= 1 + self.overshoot * (1 - _eased(times, self.impact - lead + push / 2 + 0.05, 0.1))
            late = np.sign(v) * np.maximum(abs(v) - self.friction * (times - self.impact), 0)
            met = _eased(times, self.impact, self.contact)
            share = {"stop": 1.5, "hand": 1, "none": 0}[self.ending] * _eased(
                times, end, 0.04 if self.ending == "stop" else 0.2
            )
            found.append((early * (1 - met) + late * met) * (1 - share))
        return np.array(found)

    def readings(self):
        """Times, and each cart's positions."""
        fine = np.arange(0, self.impact + 2.5, STEP)
        paths = np.cumsum(self.velocities(fine), axis=1) * STEP
        side = 1 if self.parting or self.before[0] > self.before[1] else -1
        paths += np.array([[1 - 0.08 * side], [1 + 0.08 * side]]) - paths[:, [round(self.impact / STEP)]]
        times = np.arange(0, fine[-1], 1 / self.rate)
        chance = np.random.default_rng(self.seed)
        scatter = chance.normal(0, self.noise, (2, len(times)))
        places = np.array([np.interp(times, fine, path) for path in paths]) + scatter
        for place, speed, (lead, push) in zip(places, self.before, self.launches, strict=False):
            held = (times < self.impact - lead - push) & bool(speed)
            place[held] += chance.normal(0, self.fidget, held.sum())
        if self.resolution:
            places = np.round(places / self.resolution) * self.resolution
        for cart, share, reading in self.echoes:
            places[cart, round(share * (len(times) - 1))] = reading
        return times, *places

    def file(self, *, facing=False):
        times, first, second = self.readings()
        return text(
            [["Time (s)", "Position 1 (m)", "Position 2 (m)"]], [times, first, 2 - second if facing else second]
        )


def _eased(times, middle, length):
    return (1 + np.sin(np.pi * np.clip((times - middle) / length, -0.5, 0.5))) / 2


def any_experiment(seed):
    chance = random.Random(seed)
    speed, kind = (
        chance.uniform(0.25, 1.2),
        chance.choice(["at rest", "at rest", "head-on", "catching up", "explosion"]),
    )
    other = {"head-on": -speed * chance.uniform(0.3, 0.9), "catching up": speed * chance.uniform(0.2, 0.4)}.get(kind, 0)
    before = (0, 0) if kind == "explosion" else chance.choice([(speed, other), (other, speed), (-speed, -other)])
    restitution = chance.choice([0, chance.uniform(0.2, 0.98)])
    rate, noise = chance.choice([(20, 0.0003), (25, 0.0001), (30, 0.0007), (50, 0.0002), (120, 0.0007), (500, 0.0001)])
    return Experiment(
        masses=(chance.uniform(0.2, 0.9), chance.uniform(0.2, 0.9)),
        before=before,
        restitution=restitution,
        parting=1.5 * speed if kind == "explosion" else 0,
        impact=chance.uniform(1.3, 2),
        contact=chance.choice([0.02, 0.05, 0.3 if restitution and kind != "explosion" else 0.03]),
        friction=chance.uniform(0, 0.03),
        ending=chance.choice(["stop", "hand", "none"]),
        rate=rate,
        noise=noise,
        seed=seed,
    )


def rough_experiment(seed):
    """With what real recordings have: launches one after the other, hands, loaded carts, encoders and echoes."""
    plain, chance = any_experiment(seed), random.Random(-seed - 1)
    is_encoder = chance.random() < 0.3
    return replace(
        plain,
        masses=chance.choice([plain.masses, (1.3, 0.3), (0.3, 1.3)]),
        impact=plain.impact + 1,
        friction=chance.uniform(0.01, 0.08),
        launches=tuple((chance.uniform(0.7, 1.7), chance.uniform(0.05, 0.4)) for _ in range(2)),
        overshoot=chance.choice([0, chance.uniform(0, 0.12)]),
        fidget=0 if is_encoder else chance.choice([0, 0.002]),
        echoes=tuple(
            (chance.randrange(2), chance.choice([0, 1, chance.random()]), chance.uniform(0, 3.5))
            for _ in range(chance.randrange(4))
        ),
        **({"rate": 75, "noise": 0, "resolution": 0.001} if is_encoder else {}),
    )


def text(above, columns, separator=",", decimal=".", form="{:.5f}", encoding="utf-8", newline="\n"):
    """A NaN is an empty cell."""
    cells = [
        ["" if np.isnan(it) else form.format(it).replace(".", decimal) for it in row]
        for row in zip(*columns, strict=True)
    ]
    quoted = [[f'"{it}"' if separator in it else it for it in row] for row in [*above, *cells]]
    return "".join(separator.join(row) + newline for row in quoted).encode(encoding)


def workbook(above, columns):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [*above, *zip(*columns, strict=True)]:
        book.active.append(list(row))
    book.save(file)
    return file.getvalue()
