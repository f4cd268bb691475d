"""Handing in and setting a task, for any driver."""

import re


async def open_hand_in(driver, kind="run"):
    await driver.until(lambda: driver.tokens("class-task", "hand_in"))
    token = re.search(rf'data-hand-in="{kind}" data-press="([^"]+)"', driver.html("class-task"))[1]
    await driver.send("class-task", token=token)
    await driver.show("hand-in")


async def hand_in(driver, conclusion="", kind="run"):
    """Send every run (or trial) that has not been handed in. Returns the highest number on a receipt."""
    await open_hand_in(driver, kind)
    await driver.enter("hand-in", "conclusion", conclusion)
    await driver.press("hand-in", "send")
    return max(receipts(driver))


def receipts(driver):
    """Their numbers, latest first."""
    return [int(number) for number in re.findall(r"Receipt (\d+),", driver.html("hand-in"))]


async def send_question(teacher, question, choices=None, unit=None):
    await teacher.show("class", "task")
    await teacher.enter("task", "question", question)
    await teacher.enter("task", "kind", "choices" if choices else "words" if unit is None else "number")
    if choices:
        await teacher.enter("task", "choices", "\n".join(choices))
    elif unit is not None:
        await teacher.enter("task", "unit", unit)
    await teacher.press("task", "send")
