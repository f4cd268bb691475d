import re
from urllib.parse import urldefrag, urljoin

from dashboard.server.manual import FOLDER
from tests.browser.harness import Server
from tests.dashboard.client import fetch, teacher_cookie


async def test_the_teacher_reaches_every_page_and_picture_from_the_contents_with_no_internet():
    with Server("--classroom") as server:
        cookie, top = await teacher_cookie(server), f"{server.url}teacher/manual/"
        assert b'href="teacher/manual/README.md' in (await fetch(f"{server.url}teacher", headers=cookie)).body
        pages, wanted = {}, [f"{top}README.md"]
        for link in wanted:
            address, heading = urldefrag(link)
            if address not in pages:
                reply = await fetch(address, headers=cookie)
                assert reply.code == 200, address
                pages[address] = "" if address.endswith(".png") else reply.body.decode().partition("<main")[2]
                assert 'src="http' not in pages[address]
                assert not re.search("<(table|pre)>", pages[address]), "Keys cannot scroll it."
                wanted += (urljoin(address, it) for it in re.findall(r'(?:href|src)="(?!http)(.*?)"', pages[address]))
            assert not heading or f'id="{heading}"' in pages[address], link
        assert set(pages) == {top + it.relative_to(FOLDER).as_posix() for it in FOLDER.rglob("*.*")}

        assert (await fetch(f"{top}README.md")).code == 403
        for path in ("missing.md", "../README.md", "%2E%2E/README.md"):
            assert (await fetch(top + path, headers=cookie)).code == 404
