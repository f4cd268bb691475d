"""The stepper's speed and accuracy beside Pymunk's. Run `python -m tests.benchmarks.engine`."""

import math
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import tracemalloc
from dataclasses import replace

import numpy as np
import pymunk

import presets
from learning.lessons.library import starter_step
from model.geometry.board import FLOOR
from model.parts import Ball, Block, Domino, Pendulum, Ramp, Wheel
from model.simulate import simulate, warm_up
from model.what_if.sweep import Sweep, SweepAxis
from tests.model.measurements import energy_that_changed_hands, exact_period, measured_period, widest_opening
from tests.model.peer import Peer
from tests.model.scenes import (
    PARKED,
    STEP,
    G,
    ball_on,
    caged_ball,
    chain_of_links,
    pile,
    ring_of_wheels,
    row,
    scene,
    squeezed_ball,
)

MAPS = {
    "marble-delivery": ([SweepAxis("ramp-3.angle", 0, 40, 50), SweepAxis("ramp-1.angle", 5, 35, 50)], 1),
    "pass-it-along": ([SweepAxis("domino-8.x", 565, 637, 50), SweepAxis("domino-7.height", 30, 110, 50)], 5),
    "grand-machine": ([replace(axis, count=50) for axis in starter_step("grand-machine").map], 10),
}
REAL_WAVES = {16: 1.50, 24: 1.48, 32: 1.31}
"""v / √(g H) of real tiles 48 high and 7.5 thick, by pitch."""
HELD = 0.5
"""px. A pin that opens less than this holds."""
MOST_ITERATIONS = 5120


def machines(count):
    """Copies of one machine of 20 parts, all moving: a shelf, 17 tiles that topple, a pendulum and a roller."""
    parts = []
    for copy in range(count):
        x, y = 500 * (copy % 2), 110 * (1 + copy // 2)
        parts += row(17, 22, x=x + 40, y=y, width=8, height=50, first_lean=15)
        parts += [Ramp(x=x + 240, y=y + 4, length=440, angle=0), Wheel(x=x + 470, y=y - 70, radius=20)]
        parts.append(Pendulum(x=x + 250, y=y - 105, length=35, radius=8))
    return scene(Ball(x=100, y=FLOOR - 8, radius=8, speed=200), *parts).replace(seconds=5)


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


def steps_alone(peer, steps):
    """The time in Pymunk's `step`. If Python adds forces between steps, each is timed, less the clock's cost."""
    if not peer.has_python_forces:
        return best_time(lambda _: peer.advance(steps), repeats=1)
    spent = 0.0

    def timed(span, step=peer.space.step, clock=time.perf_counter):
        nonlocal spent
        idle, start = clock(), clock()
        step(span)
        spent += clock() - start - (start - idle)

    peer.space.step = timed
    peer.advance(steps)
    return spent


def race(design, repeats=25, whole=False, iterations=10):
    """Pymunk runs for as long as our run lasts or, with `whole`, to the time limit. 10 iterations is its default."""
    run = simulate(design)
    seconds = design.seconds if whole else run.duration
    releases = {event.target: event.t for event in reversed(run.events) if event.kind == "gate"}
    peers = [Peer(design, releases=releases) for _ in range(min(repeats, 5))]
    for peer in peers:
        peer.space.iterations = iterations
    theirs = min(steps_alone(peer, round(seconds / STEP)) for peer in peers)
    return seconds, best_time(lambda _: simulate(design), repeats=repeats), theirs


def race_table(results, summary=None):
    mean = statistics.geometric_mean(theirs / ours for _, ours, theirs in results.values())
    table(
        ("Scene", "Simulated", "chainlab", "Pymunk", "Times as fast"),
        *(
            (name, f"{duration:.1f} s", f"{ours * 1e3:.2f} ms", f"{theirs * 1e3:.2f} ms", f"{theirs / ours:.1f}")
            for name, (duration, ours, theirs) in results.items()
        ),
        *([(summary, "", "", "", f"{mean:.1f}")] if summary else []),
    )


def race_starters(names):
    return {(design := presets.load(name)).name: race(design) for name in names}


def speed():
    simple = race_starters(presets.NAMES[:6]) | {"200 parts": race(machines(10))}
    race_table(simple, "Geometric mean (target: 12)")
    grand = presets.NAMES.index("grand-machine")
    race_table(race_starters(presets.NAMES[6:grand]), "Geometric mean")
    race_table({"The grand machine (target: 7)": race(presets.load("grand-machine"))})
    race_table(race_starters(presets.NAMES[grand + 1 :]), "Geometric mean (target: 3)")
    heaps = [race(pile(seed=seed).replace(seconds=10), 3, whole=True) for seed in range(5)]
    race_table(
        {
            "Pile, for 10 s (target: 2.5)": heaps[0],
            "Pile, until ours rests": race(pile().replace(seconds=10), 3),
            "Mean of five piles, for 10 s": tuple(np.mean(heaps, axis=0)),
        }
    )
    return simple["200 parts"][1] / race(machines(1))[1]


def pymunks_opening(design, iterations):
    """The widest that any of its pins opens, in px."""
    peer = Peer(design)
    peer.space.iterations, pins = iterations, list(peer.space.constraints)

    def widest():
        return max((it.a.local_to_world(it.anchor_a) - it.b.local_to_world(it.anchor_b)).length for it in pins)

    return peer.follow(design.seconds, widest).max()


def chain():
    """Pymunk has its default number of iterations, and then twice as many again and again until its pins hold."""
    design = chain_of_links(angle=45).replace(seconds=10)
    openings = {10: pymunks_opening(design, 10)}
    while openings[most := max(openings)] > HELD and most < MOST_ITERATIONS:
        openings[2 * most] = pymunks_opening(design, 2 * most)
    opening, rows = widest_opening(simulate(design, rate=240)), []
    for iterations in sorted({10, most}):
        _, ours, theirs = race(design, 3, iterations=iterations)
        times = f"{ours * 1e3:.2f} ms", f"{theirs * 1e3:.2f} ms", f"{theirs / ours:.1f}"
        rows.append((f"{iterations} iterations", *times, f"{opening:.2g} px", f"{openings[iterations]:.2g} px"))
    columns = "chainlab", "Pymunk", "Times as fast (target: 3)", "Our widest pin", "Pymunk's"
    table(("Twenty links for 10 s, and Pymunk with", *columns), *rows)


def cost_of_forces(design):
    """A run only logs them. A thing's are worked out from the log when they are first read."""
    plain = best_time(lambda _: simulate(design))
    logged = best_time(lambda _: simulate(design, forces=True))
    read = best_time(dict, lambda: simulate(design, forces=True).forces, repeats=1)
    return f"{plain * 1e3:.2f} ms", f"{logged / plain:.2f}", f"{read * 1e3:.1f} ms"


def forces():
    designs = {(it := presets.load(name)).name: it for name in presets.NAMES} | {"200 parts": machines(10)}
    table(
        ("Scene", "Without forces", "Times that with them (target: 1.5)", "Then reading every thing's"),
        *((name, *cost_of_forces(design)) for name, design in designs.items()),
    )


def hard_builds():
    chance = random.Random(1)
    grid = [{"x": 50 + 47 * (n % 20), "y": 100 + 47 * (n // 20), "direction": 37 * n} for n in range(200)]
    lossless = {"bounce": 1, "friction": 0, "speed": 1500}
    planks = (Block(x=500, y=20 + 5.5 * n, width=400, height=4, mass=chance.choice([0.1, 10])) for n in range(100))
    builds = {
        "A caged ball": caged_ball(),
        "A ball squeezed by rollers": squeezed_ball(),
        "A ring of 200 paddles": ring_of_wheels("paddle"),
        "A ring of 200 rollers": ring_of_wheels("roller"),
        "200 balls that lose nothing": scene(None, *(Ball(**at, **lossless, radius=10) for at in grid)),
        "200 blocks that lose nothing": scene(None, *(Block(**at, **lossless, width=30, height=10) for at in grid)),
        "100 light and heavy planks": scene(None, *planks, gravity=2000),
    }
    rows = []
    for name, design in builds.items():
        start, run = time.process_time(), simulate(design, seconds=120)
        rows.append((name, run.outcome, f"{run.duration:.1f} s", f"{time.process_time() - start:.1f} s"))
    table(("Hard build, for up to 120 s", "Outcome", "At", "CPU (target: 5 s)"), *rows)


def wave_speed(tile, pitch):
    """From the 11th tile to the 26th, by when each has turned a degree."""
    tiles = [tile.replace(x=50 + pitch * n) for n in range(28)]
    run = simulate(scene(Ball(x=25, y=FLOOR - 40, speed=60), *tiles), rate=240)
    began = [run.t[np.argmax(angles > 1)] for angles in run.angles.values()]
    return 15 * pitch / (began[25] - began[10]) / math.sqrt(G * 48)


def waves():
    hinged = Domino(y=FLOOR, width=7.5, height=48)
    loose = Block(y=FLOOR - 24, width=7.5, height=48, mass=hinged.body().mass)
    tile = next(entry.values for entry in Block.palette if entry.row)
    tiles = hinged, loose, loose.replace(friction=tile["friction"], static_friction=tile["static_friction"])
    table(
        ("Pitch", "Real tiles", "Hinged", "Loose, friction 0.5", "Loose, from the palette"),
        *(
            (str(pitch), f"{real:.2f}", *(f"{wave_speed(tile, pitch):.2f}" for tile in tiles))
            for pitch, real in REAL_WAVES.items()
        ),
    )


def compilation():
    with tempfile.TemporaryDirectory() as cache:
        command = [sys.executable, "-c", "from model.simulate import warm_up; warm_up()"]
        cold, warm = (
            best_time(
                lambda _: subprocess.run(command, env=os.environ | {"NUMBA_CACHE_DIR": cache}, check=True), repeats=1
            )
            for _ in range(2)
        )
    print(f"Starting Python and compiling takes {cold:.0f} s (target: 45), and {warm:.1f} s from the cache.")


def peak_memory(seconds):
    """Of a sweep whose runs all last to the time limit. The compiled code allocates nothing of its own."""
    sweep = Sweep(scene(Ball(bounce=1)), [SweepAxis("ball.x", 100, 900, 200)], seconds=seconds)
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
        taken = best_time(lambda sweep: sweep.cells(), lambda design=design, axes=axes: Sweep(design, axes), repeats=2)
        rows.append((f"50 × 50 map of {design.name}", f"{taken:.2f} s", f"{target} s"))
    rows.append(
        ("A sweep's peak memory, runs of 1 s / 120 s", f"{peak_memory(1):.1f} / {peak_memory(120):.1f} MB", "equal")
    )
    rows.append(("One run of Pass it along, nothing else running (median)", run_times(), ""))
    rows.append(("The same while ten maps are running", run_times_during_sweeps(10), ""))
    runs = (simulate(presets.load(name), energy=True) for name in presets.NAMES)
    shares = [np.abs(run.energy["remainder"]).max() / (energy_that_changed_hands(run) + 1) for run in runs]
    rows.append(("Largest energy remainder on a starter", f"{max(shares):.0e} of what changed hands", "0.001"))
    table(("Measure", "Result", "Target"), *rows)


def ours(design, seconds):
    run = simulate(design, seconds=seconds, rate=240)
    return run.ball.y, run.ball.vy, run.ball.speed, run.angles.get("pendulum-1")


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
    chain()
    forces()
    hard_builds()
    accuracy()
    waves()
    compilation()
