"""Handing in and setting a question, for any driver."""

import re


async def open_hand_in(driver, where="lesson"):
    """By the button of that place: "lesson", "traces", "carts" or "results"."""
    await driver.until(lambda: driver.tokens("hand-in-from-lesson", "hand_in"))
    button = rf'id="hand-in-from-{where}" data-hand-in data-press="([^"]+)"'
    await driver.send("hand-in-from-lesson", token=re.search(button, driver.html("hand-in-from-lesson"))[1])
    await driver.show("hand-in")


async def hand_in(driver, conclusion="", where="lesson"):
    """Returns the number on its receipt."""
    await open_hand_in(driver, where)
    await driver.enter("hand-in", "conclude", conclusion)
    await driver.press("hand-in", "send")
    return receipts(driver)[0]


def receipts(driver):
    """The numbers of those that the dialog shows, latest first."""
    return [int(number) for number in re.findall(r'<li data-key="(\d+)"', driver.html("hand-in"))]


async def send_question(teacher, question, choices=None, unit=None):
    await teacher.show("class", "assign")
    await teacher.enter("assign", "lesson", "")
    await teacher.enter("assign", "question", question)
    await teacher.enter("assign", "kind", "choices" if choices else "words" if unit is None else "number")
    if choices:
        await teacher.enter("assign", "choices", "\n".join(choices))
    elif unit is not None:
        await teacher.enter("assign", "unit", unit)
    await teacher.press("assign", "assign")
