"""deploy/nginx.conf, run for real on loopback with only its names, ports and certificate swapped."""

import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.classroom import go_to, hand_in, join, run_and_keep, sign_in
from tests.browser.harness import ROOT, Server, new_context, visit

MAIN_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    include site.conf;
}
"""


def free_ports(count):
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


@contextmanager
def nginx(folder, server, plain, secure, prefix="/chainlab/"):
    swaps = {
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "school.example": "localhost",
        "/etc/ssl/chainlab": str(folder),
        ":5006/": f":{server.port}/",
        "location /chainlab/": f"location {prefix}",
    }
    site = (ROOT / "deploy/nginx.conf").read_text()
    for old, new in swaps.items():
        assert old in site
        site = site.replace(old, new)
    (folder / "site.conf").write_text(site)
    (folder / "nginx.conf").write_text(MAIN_CONFIGURATION)
    certificate = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certificate.split(), cwd=folder, check=True, capture_output=True)
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]) as process:
        try:
            while process.poll() is None and not (folder / "nginx.pid").exists():
                time.sleep(0.05)
            socket.create_connection(("127.0.0.1", secure)).close()
            yield
        finally:
            process.terminate()


@pytest.mark.parametrize("prefix", ["/chainlab/", "/"])
def test_a_lesson_through_nginx_with_tls(browser, tmp_path, prefix):
    plain, secure = free_ports(2)
    url = f"https://localhost:{secure}{prefix}"
    with Server("--classroom", "--url", url) as server, ExitStack() as stack:
        stack.enter_context(nginx(tmp_path, server, plain, secure, prefix))
        contexts = [stack.enter_context(new_context(browser, ignore_https_errors=True)) for _ in range(2)]
        teacher = sign_in(visit(contexts[0], url), server)
        assert teacher.url == f"{url}teacher#class"
        (cookie,) = contexts[0].cookies()
        assert (cookie["path"], cookie["secure"], cookie["httpOnly"]) == (f"{prefix}teacher", True, True)
        expect(teacher.locator("#invitation .join-url")).to_have_text(url.rstrip("/"))

        pupil = join(visit(contexts[1], f"{url.rstrip('/')}?code={server.code}"), "Sam")
        run_and_keep(pupil, "It arrives")
        hand_in(pupil)
        go_to(teacher, "Mark")
        expect(teacher.locator("#hand-in-table tbody tr")).to_contain_text("It arrives")
        with teacher.expect_download() as download:
            teacher.locator("#export-hand-ins").click()
        assert download.value.suggested_filename == "chainlab-My-class.zip"

        teacher.get_by_role("button", name="Sign out").click()
        expect(teacher).to_have_url(url)
        assert contexts[0].cookies() == []
        assert [context.problems for context in contexts] == [[], []]
