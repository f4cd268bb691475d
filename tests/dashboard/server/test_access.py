"""Who gets what from a real server."""

import asyncio
import gzip
import os
import re
import stat
import sys
import time
from urllib.parse import urlencode

import psutil
import pytest
from bokeh.util.token import generate_jwt_token, get_session_id, get_token_payload
from tornado.httpclient import HTTPClientError

from dashboard.server import features
from dashboard.server.site import MOST_PAGES_AT_ONE_ADDRESS
from dashboard.ui.internals import LIBRARIES
from tests.browser.harness import Server
from tests.dashboard.client import Client, fetch, open_socket, teacher_cookie, token_in
from tests.dashboard.pupils import keys_of


async def socket_status(page_url, token, headers=None):
    try:
        socket = await open_socket(page_url, token, headers)
    except HTTPClientError as error:
        return error.code
    assert "ACK" in await socket.read_message()
    socket.close()
    return 101


async def test_the_teachers_page_needs_the_secret(classroom):
    url, cookie = f"{classroom.url}teacher", await teacher_cookie(classroom)
    name, _, value = cookie["Cookie"].partition("=")
    for headers in ({}, {"Cookie": f"{name}=teacher"}, {"Cookie": f'{name}={value[:-5]}zzzz"'}):
        page = await fetch(url, headers=headers)
        assert page.code == 403 and classroom.code.encode() not in page.body and b"data-session" not in page.body
    for wrong in ("", "é", classroom.code, classroom.secret[:-1]):
        reply = await fetch(f"{url}/sign-in", method="POST", body=urlencode({"secret": wrong}))
        assert reply.code == 403 and "Set-Cookie" not in reply.headers
    assert (await fetch(f"{url}/sign-in?ticket=&secret={classroom.secret}")).code == 403
    assert (await fetch(url, headers=cookie)).code == 200


async def test_the_teachers_websocket_needs_the_secret_whatever_the_token(classroom):
    url, cookie = f"{classroom.url}teacher", await teacher_cookie(classroom)
    tokens = token_in(await fetch(classroom.url)), token_in(await fetch(url, headers=cookie))
    assert [await socket_status(url, token) for token in tokens] == [403, 403]
    assert await socket_status(url, tokens[1], cookie) == 101


async def test_no_teachers_view_exists_in_a_pupils_session(classroom):
    teachers_page = await fetch(f"{classroom.url}teacher", headers=await teacher_cookie(classroom))
    teachers, pupils = (
        {view.mount for views in it.values() for view in views} for it in (features.TEACHER, features.PUPIL)
    )
    mounts = teachers - pupils
    assert "hand-ins" in mounts
    for client in (await Client.pupil(classroom, "Sam"), await Client.open(classroom.url, page=teachers_page)):
        await client.show(*mounts)
        assert not client.params.keys() & mounts


async def test_the_secret_stands_in_no_page_token_cookie_or_output(classroom):
    reply = await fetch(f"{classroom.url}teacher/sign-in", method="POST", body=f"secret={classroom.secret}")
    assert "HttpOnly" in reply.headers["Set-Cookie"] and "SameSite=Lax" in reply.headers["Set-Cookie"]
    page = await fetch(f"{classroom.url}teacher?x=1", headers=await teacher_cookie(classroom))
    payload = get_token_payload(token_in(page))
    assert (payload["cookies"], payload["headers"], payload["arguments"]) == ({}, {}, {"lang": [b"en"]})
    assert classroom.secret not in f"{reply.headers}{page.body}{classroom.output}"
    assert len(classroom.secret) >= 48
    assert {stat.S_IMODE(file.stat().st_mode) for file in classroom.data.iterdir()} == {0o600}


async def test_a_link_cannot_choose_a_session(classroom):
    token = token_in(await fetch(classroom.url))
    session = get_session_id(token)
    pages = [
        await fetch(f"{classroom.url}?bokeh-session-id={session}"),
        await fetch(f"{classroom.url}?bokeh-token={token}"),
        await fetch(classroom.url, headers={"Bokeh-Session-Id": session}),
    ]
    assert session not in [get_session_id(token_in(page)) for page in pages]


async def test_a_made_up_token_opens_no_session(classroom):
    for token in (
        generate_jwt_token("mine", signed=False),
        generate_jwt_token("mine", b"key", True),
        "x",
        "e30.x",
        "W10.x",
    ):
        assert await socket_status(classroom.url, token) == 403


async def test_other_host_names_and_origins_are_refused(classroom):
    url, cookie = f"{classroom.url}teacher", await teacher_cookie(classroom)
    assert (await fetch(classroom.url, headers={"Host": "rebound.example"})).code == 403
    assert (await fetch(classroom.url, headers={"Host": f"localhost:{classroom.port}"})).code == 200
    token = token_in(await fetch(url, headers=cookie))
    for origin in ("http://other.example", "http://127.0.0.1:1", "null"):
        assert await socket_status(url, token, cookie | {"Origin": origin}) == 403
        assert (await fetch(f"{url}/sign-out", method="POST", body="", headers={"Origin": origin})).code == 403
    assert await socket_status(url, token, cookie | {"Origin": classroom.url.rstrip("/")}) == 101


@pytest.mark.parametrize(
    "path",
    [
        *("nowhere", "autoload.js", "metadata", "teacher/autoload.js", "teacher/metadata", "/teacher", "%74eacher"),
        *(
            "components/panel/x/y/z",
            "assets/teacher/views.py",
            "assets/teacher/tab.html",
            "assets/shell/missing.js",
            "assets/../pyproject.toml",
        ),
        *("static/js/../js/bokeh.min.js", "static/js/%2e%2e/js/bokeh.min.js", "teacher/static/js/bokeh.min.js"),
    ],
)
async def test_nothing_else_is_served_and_no_error_page_needs_the_internet(classroom, path):
    page = await fetch(classroom.url + path)
    assert page.code == 404 and not re.search(rb"https?:|\"//", page.body)


async def test_a_session_that_a_socket_starts_names_no_other_host(classroom):
    """As when a slow tablet takes so long to load the page that the page's own session has been dropped."""
    url, mounts = f"{classroom.url}teacher", [view.mount for views in features.TEACHER.values() for view in views]
    page = await Client.open(url, await teacher_cookie(classroom), page=await fetch(classroom.url), shown=mounts)
    addresses = re.findall(r'"url": ?"([^"]+)"', "".join(page.heard))
    assert addresses and all(address.startswith(("static/", "assets/")) for address in addresses)
    await page.close()


async def test_libraries_come_compressed_and_only_once(classroom):
    for path in ("static/js/bokeh.min.js", f"static/extensions/panel/bundled/{LIBRARIES['vtk']}"):
        url = classroom.url + path
        packed = await fetch(url, headers={"Accept-Encoding": "gzip"}, decompress_response=False)
        plain = await fetch(url, decompress_response=False)
        assert gzip.decompress(packed.body) == plain.body and len(packed.body) < len(plain.body) / 2
        assert (await fetch(url, headers={"If-None-Match": packed.headers["Etag"]})).code == 304


async def test_too_many_pages_are_turned_away_but_not_the_teacher():
    with Server("--classroom") as server:
        places = [await Client.connect(server.url) for _ in range(MOST_PAGES_AT_ONE_ADDRESS)]
        page = await fetch(server.url)
        assert page.code == 503 and b"too many pages" in page.body
        assert await (await Client.teacher(server)).shows("class", server.code)
        places[0].send_raw("frame", '{"number": 0, "message": {"do": "leave"}}')
        await places[0].closed()
        deadline = time.monotonic() + 90
        while (await fetch(server.url)).code != 200:
            assert time.monotonic() < deadline
            await asyncio.sleep(0.5)


async def test_without_classroom_it_stays_on_loopback_and_nobody_can_join():
    with Server(listen=None) as server:
        listening = psutil.Process(server.process.pid).net_connections()
        assert [socket.laddr.ip for socket in listening] == ["127.0.0.1"]
        assert "Class code" not in server.output
        page = await Client.open(server.url, shown=["join", "hand-in"], remembers=keys_of("Sam"))
        assert await page.until(lambda: "board" in page.params) and not page.params.keys() & {"join", "hand-in"}
        assert (await fetch(f"{server.url}teacher")).code == 403
        assert await (await Client.teacher(server)).shows("class", "Only this computer can open chainlab")


async def test_the_browser_is_opened_signed_in_by_a_link_that_works_once(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f"#!{sys.executable}\nimport sys\nopen({str(opened)!r}, 'w').write(sys.argv[1])\n")
    browser.chmod(0o700)
    with Server("--classroom", browser=True, env=os.environ | {"BROWSER": str(browser)}) as server:
        deadline = time.monotonic() + 60
        while not (opened.exists() and (link := opened.read_text())):
            assert time.monotonic() < deadline
            await asyncio.sleep(0.05)
        assert server.secret not in link and link.partition("=")[2] not in server.output
        first, second = await fetch(link), await fetch(link)
        assert (first.code, first.headers["Location"], second.code) == (303, "../teacher#class", 403)
        cookie = {"Cookie": first.headers["Set-Cookie"].partition(";")[0]}
        assert (await fetch(f"{server.url}teacher", headers=cookie)).code == 200


async def test_signing_out_closes_that_browsers_pages_and_no_others(classroom):
    url, cookie = f"{classroom.url}teacher", await teacher_cookie(classroom)
    tabs, elsewhere = [await Client.open(url, cookie) for _ in range(2)], await Client.teacher(classroom)
    await fetch(f"{url}/sign-out", method="POST", body="", headers=cookie)
    await asyncio.gather(*(tab.closed() for tab in tabs))
    assert (await fetch(url, headers=cookie)).code == 403
    await elsewhere.send("frame", do="ping")
    await elsewhere.close()


async def test_the_language_that_an_address_names_lasts_through_signing_in_and_not_out(classroom):
    url, spanish = f"{classroom.url}teacher", {"Accept-Language": "es-MX,en;q=0.5"}
    page = (await fetch(f"{url}?lang=de", headers=spanish)).body.decode()
    assert '<html lang="de">' in page and "Geheimwort" in page and 'teacher/sign-in?lang=de"' in page
    assert "Esa página no existe." in (await fetch(f"{url}/nothing?lang=%22x", headers=spanish)).body.decode()
    assert (await fetch(f"{url}/?lang=de")).headers["Location"] == "../teacher?lang=de"
    for query, kept in (("?lang=de", "?lang=de"), ("", ""), ("?lang=%0Ax", "")):
        body = urlencode({"secret": classroom.secret})
        reply = await fetch(f"{url}/sign-in{query}", method="POST", body=body, headers=spanish)
        assert reply.headers["Location"] == f"../teacher{kept}#class"
    assert (await fetch(f"{url}/sign-out?lang=de", method="POST", body="")).headers["Location"] == "../"
