"""`python -m tests.portable FILE.zip` unzips a portable folder, starts it by its launcher and teaches a lesson from it.

It runs with no Python on the path. Under root, it runs as another user, who cannot write to the folder.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.classroom import go_to, hand_in, join, run_and_keep
from tests.browser.desktop import DesktopStart
from tests.browser.harness import SOFTWARE_WEBGL, chromium, new_context, visit

LAUNCHER = {"win32": "chainlab.cmd", "darwin": "chainlab.app/Contents/MacOS/chainlab"}.get(sys.platform, "chainlab")
NOBODY = 65534


def unzipped(file, home):
    place = home / "Meine Dateien ü"
    if sys.platform == "win32":
        shutil.unpack_archive(file, place)
    else:
        subprocess.run(["unzip", "-q", file, "-d", place], check=True)
    (folder,) = place.iterdir()
    return folder


def bare_environment(home):
    if sys.platform == "win32":
        return {name: os.environ[name] for name in ("SYSTEMROOT", "COMSPEC", "TEMP", "USERPROFILE")}
    (tools := home / "tools").mkdir()
    for name in ("dirname", "readlink", "nohup"):
        (tools / name).symlink_to(shutil.which(name))
    return {"HOME": str(home), "PATH": str(tools)}


def teach(browser, teacher, port):
    teacher.get_by_role("switch", name="Host a class").check()
    code = teacher.locator("#invitation .join-code").inner_text()
    go_to(teacher, "Set")
    teacher.locator("#assign textarea").first.fill("Does the marble arrive?")
    teacher.locator("#assign button.primary").click()

    pupil = join(visit(new_context(browser), f"http://127.0.0.1:{port}/?code={code}"), "Team 1")
    run_and_keep(pupil, "It arrives")
    with pupil.expect_response("**/solids.bin*") as meshes:
        pupil.get_by_role("button", name="3D", exact=True).click()
    assert meshes.value.ok
    hand_in(pupil)

    go_to(teacher, "Mark")
    expect(teacher.locator("#hand-in-table tbody tr")).to_contain_text("It arrives")
    with teacher.expect_download():
        teacher.locator("#export-hand-ins").click()
    assert pupil.context.problems == teacher.context.problems == []
    pupil.close()


def main(file):
    expect.set_options(timeout=30_000)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name,
        sync_playwright() as playwright,
        chromium(playwright, SOFTWARE_WEBGL) as browser,
    ):
        (home := Path(name)).chmod(0o777)
        folder = unzipped(file, home)
        user = {"user": NOBODY, "group": NOBODY} if sys.platform == "linux" and os.geteuid() == 0 else {}
        env, began = bare_environment(home), time.monotonic()
        with DesktopStart(home, [folder / LAUNCHER], cwd=home, env=env, **user) as start:
            teacher = visit(new_context(browser), start.opened())
            expect(teacher.get_by_role("switch", name="Host a class")).to_be_visible()
            print(f"The first page worked after {time.monotonic() - began:.1f} s.")
            teach(browser, teacher, start.port)
            teacher.locator("#quit").click()
            teacher.locator("#really-quit").click()
            expect(teacher.locator("#stopped")).to_be_visible()
            assert start.process.wait(60) == 0
        logs = [it.read_text("utf-8") for it in home.rglob("chainlab.log")]
        assert logs == [""], logs
        print("A lesson was set, run, handed in and exported.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
