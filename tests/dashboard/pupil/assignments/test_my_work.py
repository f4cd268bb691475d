"""The pupil's list of what is set for them."""

import html
import re
from datetime import UTC, date, datetime, timedelta

from dashboard.storage import assignments, marks
from dashboard.storage.school import ReceiptsOf
from tests.dashboard.pupil.hand_in.helpers import hand_in
from tests.dashboard.pupil.helpers import PLANET, land, open_lesson, pupil_of, set_shipped
from tests.dashboard.pupils import pupil_page
from tests.dashboard.teacher.helpers import ask


def _day(match):
    return str(datetime.fromtimestamp(float(match[1]), UTC).date())


async def listed(page):
    """The words at the head of each row, with the day that a date stands for."""
    await page.show("my-work-body")
    await page.settled()
    rows = re.findall(r'<div class="about">(.*?)</div>', page.html("my-work-body"), re.S)
    dated = (re.sub('<local-time at="(.*?)" day>', _day, it) for it in rows)
    return [" ".join(html.unescape(re.sub("<[^>]*>", " ", it)).split()) for it in dated]


async def test_the_list_says_what_is_due_and_what_has_been_marked(world):
    yesterday, today = str(date.today() - timedelta(1)), str(date.today())
    sam, al = await pupil_page(world, "Sam"), await pupil_page(world, "Al")
    assert await listed(sam) == [] and "Nothing is set" in sam.text("my-work-body")
    pendulum = await set_shipped(world, "timing-a-pendulum", due=yesterday)
    planet = await set_shipped(world, PLANET, due=today)
    await set_shipped(world, "two-buckets", pupils=[pupil_of(al).id])
    question = await ask(world, "<b>Why?")
    assert await listed(sam) == [
        f"Timing a pendulum To do Was due {yesterday}",
        f"The mystery planet To do Due {today}",
        "1. <b>Why? To do",
    ]
    assert "My work 3 to do" in sam.text("class-task") and "buckets" not in str(sam.params)

    await sam.press("my-work-body", "open", 1)
    await land(sam)
    await open_lesson(sam, pendulum)
    number = await hand_in(sam, "Longer is slower")
    await world.school.write("classes", assignments.set_open, question, False)
    begun = f"The mystery planet 1 of 3 steps done Due {today}"
    assert await listed(sam) == [f"Timing a pendulum Handed in Due {yesterday}", begun]
    assert "My work 1 to do" in sam.text("class-task")

    await sam.show_only("lesson")
    await world.school.write(["marks", ReceiptsOf(pupil_of(sam).id)], marks.write, number, None, "mark", "8/10")
    await sam.shows("class-task", "Your teacher has replied")
    assert await listed(sam) == [f"Timing a pendulum Marked Due {yesterday}", begun]
    assert "New reply Longer is slower Mark: 8/10" in sam.text("my-work-body") and "replied" not in sam.text(
        "class-task"
    )

    await world.school.write("classes", assignments.set_open, planet, False)
    await hand_in(sam, "Four times as long is twice as slow")
    await world.restart()
    sam = await pupil_page(world, "Sam")
    ended = "The mystery planet 1 of 3 steps done Ended"
    assert await listed(sam) == [f"Timing a pendulum Handed in Due {yesterday}", ended]
    assert "Mark: 8/10" in sam.text("my-work-body") and len(sam.tokens("my-work-body", "hand_in")) == 1
    al = await pupil_page(world, "Al")
    assert len(await listed(al)) == 2 and "8/10" not in al.text("my-work-body")


async def test_a_question_to_answer_in_words_can_be_read_before_any_run(world):
    sam = await pupil_page(world, "Sam")
    await open_lesson(sam, await ask(world, "Why does it stop?"))
    await sam.shows("lesson", "From your teacher Why does it stop? My prediction")
