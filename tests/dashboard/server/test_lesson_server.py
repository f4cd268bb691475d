"""A lesson on a real server, through real websockets."""

import signal

from tests.browser.harness import Server
from tests.dashboard.client import Client
from tests.dashboard.pupil.hand_in.helpers import hand_in
from tests.dashboard.pupils import joined, keys_of


async def test_a_hand_in_arrives_live_with_no_hidden_name_and_ctrl_c_stops_the_lesson_quietly():
    with Server("--classroom", fresh=True) as server:
        teacher = await Client.teacher(server)
        await teacher.show("class", "hand-ins", "gradebook")
        await teacher.enter("class", "hide_names", "true")
        pupil = await joined(await Client.open(server.url, remembers=keys_of("Bettina")), "Bettina", server.code)
        await pupil.enter("lesson", "prediction", "It arrives, says Bettina")
        await pupil.send("board", do="run")
        await hand_in(pupil)
        await teacher.until(lambda: "It arrives, says [name]" in str(teacher.heard))
        assert "1 hand-in from 1 of 1 pupil · 1 reached the goal" in teacher.text("hand-ins")
        assert len(teacher.heard) < teacher.heard.maxlen and "Bettina" not in str(teacher.heard)

        await pupil.follow("starter=pass-it-along")
        await pupil.show("whatif", "map-job")
        await pupil.enter("whatif", "enter", "100", 2)
        await pupil.press("whatif", "make")
        assert pupil.tokens("map-job", "cancel")
        before = server.output
        server.process.send_signal(signal.SIGINT)
        assert (server.process.wait(60), server.output) == (0, before) and "Traceback" not in before
