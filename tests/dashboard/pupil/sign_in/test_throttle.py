import asyncio

from dashboard.pupil.sign_in.throttle import FREE_MISSES, LONGEST_WAIT, MEMORY_SECONDS, MOST_WAITING, Throttle


def test_misses_slow_their_own_address_up_to_a_cap_and_are_forgotten():
    now = [0.0]
    throttle, waits = Throttle(lambda: now[0]), []
    for _ in range(50):
        waits.append(throttle.wait_for("guesser"))
        throttle.missed("guesser")
    assert waits == sorted(waits) and waits.count(0) == FREE_MISSES and waits[-1] == LONGEST_WAIT
    assert throttle.wait_for("classmate") == 0
    now[0] += MEMORY_SECONDS
    assert throttle.wait_for("guesser") == 0


def test_changing_address_is_no_way_round():
    throttle = Throttle()
    for number in range(5000):
        throttle.missed(str(number))
    assert throttle.wait_for("fresh") == LONGEST_WAIT


async def test_many_pages_at_one_address_guess_no_faster_and_each_gets_its_turn(monkeypatch):
    throttle, waiting, most, done = Throttle(), [], [], []
    pause = asyncio.sleep

    async def wait(seconds):
        waiting.append(seconds)
        most.append(len(waiting))
        await pause(0)
        waiting.pop()

    async def attempt(number):
        await throttle.turn("school")
        done.append(number)

    monkeypatch.setattr(asyncio, "sleep", wait)
    await asyncio.gather(*map(attempt, range(100)))
    assert max(most) == MOST_WAITING and done == list(range(100))
