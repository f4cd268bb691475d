"""The stepper's speed and accuracy beside Pymunk's. Run `python -m tests.benchmarks.engine`."""

import math
import os
import statistics
import threading
import time
import tracemalloc

import numpy as np
import pymunk

import presets
from model.board import FLOOR
from model.parts import Ball, Pendulum, Ramp, Wheel
from model.simulate import simulate, warm_up
from model.sweep import Axis, Sweep
from tests.model.peer import Peer
from tests.model.scenes import (
    PARKED,
    STEP,
    G,
    ball_on,
    energy_that_changed_hands,
    exact_period,
    measured_period,
    row,
    scene,
)

MAPS = {
    "marble-delivery": ([Axis("ramp-3.angle", 0, 40, 50), Axis("ramp-1.angle", 5, 35, 50)], 1),
    "pass-it-along": ([Axis("domino-8.x", 565, 637, 50), Axis("domino-7.height", 30, 110, 50)], 5),
}


def machines(count):
    """Copies of one machine of 20 parts, all moving: a shelf, 17 tiles that topple, a pendulum and a roller."""
    parts = []
    for copy in range(count):
        x, y = 500 * (copy % 2), 110 * (1 + copy // 2)
        parts += row(17, 22, x=x + 40, y=y, width=8, height=50, first_lean=15)
        parts += [Ramp(x=x + 240, y=y + 4, length=440, angle=0), Wheel(x=x + 470, y=y - 70, radius=20)]
        parts.append(Pendulum(x=x + 250, y=y - 105, length=35, radius=8))
    return scene(Ball(x=100, y=FLOOR - 8, radius=8, speed=200), *parts)


def best_time(action, prepare=lambda: None, repeats=7):
    times = []
    for _ in range(repeats):
        prepared = prepare()
        start = time.perf_counter()
        action(prepared)
        times.append(time.perf_counter() - start)
    return min(times)


def table(*rows):
    header, *body = rows
    for cells in (header, ["---"] * len(header), *body):
        print("| " + " | ".join(cells) + " |")
    print()


def race(design, seconds):
    duration = simulate(design, seconds=seconds).duration
    ours = best_time(lambda _: simulate(design, seconds=seconds), repeats=25)
    theirs = best_time(lambda peer: peer.advance(round(duration / STEP)), lambda: Peer(design))
    return duration, ours, theirs


def speed():
    results = {presets.load(name).name: race(presets.load(name), 30) for name in presets.NAMES}
    results["200 parts"] = race(machines(10), 5)
    mean = statistics.geometric_mean(theirs / ours for _, ours, theirs in results.values())
    table(
        ("Scene", "Simulated", "chainlab", "Pymunk", "Times as fast"),
        *(
            (name, f"{duration:.1f} s", f"{ours * 1e3:.2f} ms", f"{theirs * 1e3:.2f} ms", f"{theirs / ours:.1f}")
            for name, (duration, ours, theirs) in results.items()
        ),
        ("Geometric mean (target: 10)", "", "", "", f"{mean:.1f}"),
    )
    return results["200 parts"][1] / race(machines(1), 5)[1]


def peak_memory(seconds):
    """Of a sweep whose runs all last to the time limit. The compiled code allocates nothing of its own."""
    sweep = Sweep(scene(Ball(bounce=1)), [Axis("ball.x", 100, 900, 200)], seconds=seconds)
    tracemalloc.start()
    sweep.cells()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def run_times():
    design, times = presets.load("pass-it-along"), []
    for _ in range(60):
        time.sleep(0.01)
        times.append(best_time(lambda _: simulate(design), repeats=1) * 1e3)
    return f"{statistics.median(times):.1f} ms, at worst {max(times):.1f} ms"


def run_times_during_sweeps(count):
    sweeps = [Sweep(presets.load("pass-it-along"), MAPS["pass-it-along"][0]) for _ in range(count)]
    threads = [threading.Thread(target=sweep.cells) for sweep in sweeps]
    for thread in threads:
        thread.start()
    times = run_times()
    for sweep, thread in zip(sweeps, threads, strict=True):
        sweep.cancel()
        thread.join()
    return times


def sweeps(growth):
    rows = [("Ten times the parts, for the same simulated time", f"{growth:.1f} times the cost", "12 times")]
    for name, (axes, target) in MAPS.items():
        design = presets.load(name)
        taken = best_time(lambda sweep: sweep.cells(), lambda design=design, axes=axes: Sweep(design, axes), repeats=3)
        rows.append((f"50 × 50 map of {design.name}", f"{taken:.2f} s", f"{target} s"))
    rows.append(
        ("A sweep's peak memory, runs of 1 s / 120 s", f"{peak_memory(1):.1f} / {peak_memory(120):.1f} MB", "equal")
    )
    rows.append(("One run of Pass it along, nothing else running (median)", run_times(), ""))
    rows.append(("The same while ten maps are running", run_times_during_sweeps(10), ""))
    runs = (simulate(presets.load(name), energy=True) for name in presets.NAMES)
    shares = [np.abs(run.energy["remainder"]).max() / (energy_that_changed_hands(run) + 1) for run in runs]
    rows.append(("Largest energy remainder on a starter", f"{max(shares):.2%} of what changed hands", "1%"))
    table(("Measure", "Result", "Target"), *rows)


def ours(design, seconds):
    run = simulate(design, seconds=seconds, rate=240)
    return run.y, run.vy, run.speed, run.angles.get("pendulum-1")


def theirs(design, seconds):
    peer = Peer(design)
    ball, bob = peer.ball, peer.bodies.get("pendulum-1", peer.ball)

    def measure():
        return ball.position.y, ball.velocity.y, ball.velocity.length, 90 - (bob.position - (500, 50)).angle_degrees

    return peer.follow(seconds, measure).T


def errors(engine):
    """Relative, all read from samples at every step."""
    y, vy, _, _ = engine(scene(Ball(x=500, y=FLOOR - 214, bounce=1, friction=0)), 30)
    peaks = FLOOR - 14 - y[1:][(vy[:-1] < 0) & (vy[1:] >= 0)]
    ramp = Ramp(x=500, y=290, length=800, angle=30)
    sliding = engine(scene(ball_on(ramp, -380, friction=0.2, bounce=0), ramp), 2)[2]
    angles = engine(scene(PARKED, Pendulum(x=500, y=50, length=200, angle=60, damping=0)), 120)[3]
    times = np.arange(len(angles)) * STEP
    return {
        "Drop: distance fallen in 0.8 s": (y[192] - y[0]) / (G * 0.8**2 / 2) - 1,
        "Bounce 1: worst peak in 30 s": np.abs(peaks / 200 - 1).max(),
        "Ramp: acceleration": (sliding[480] - sliding[240]) / (G * (0.5 - 0.2 * math.sqrt(0.75))) - 1,
        "Pendulum: period over 120 s": measured_period(times, angles) / exact_period(200, 60) - 1,
        "Pendulum: amplitude after 120 s": angles[times > 115].max() / 60 - 1,
    }


def accuracy():
    mine, peers = errors(ours), errors(theirs)
    table(
        ("Relative error", "chainlab", "Pymunk"),
        *((case, f"{abs(mine[case]):.0e}", f"{abs(peers[case]):.0e}") for case in mine),
    )


if __name__ == "__main__":
    warm_up()
    print(f"{os.cpu_count()} cores, Pymunk {pymunk.version}\n")
    sweeps(speed())
    accuracy()
