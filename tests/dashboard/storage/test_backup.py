import asyncio
import io
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest

from dashboard.cli.main import main
from dashboard.storage.database import FILE_NAME, JOURNAL_NAME, Database
from dashboard.storage.lock import locked
from tests.browser.harness import ROOT, Server
from tests.dashboard.client import Client, fetch, teacher_cookie
from tests.released import FOLDER


def refused(capsys, *command):
    with pytest.raises(SystemExit, match="2"):
        main(list(map(str, command)))
    return capsys.readouterr().err


async def test_the_button_and_the_command_back_up_a_running_server_and_a_restore_has_it_all(tmp_path):
    async def keep_editing(page):
        while True:
            for across in (1, -1):
                await page.send("board", do="move", targets=["ball"], across=across, down=0)

    with Server("--classroom") as server:
        page = await Client.teacher(server)
        await page.follow("starter=missing-link")
        await page.enter("lesson", "prediction", "It stops")
        await page.show("builds-body")
        await page.press("builds-body", "save")  # It is answered once all before it is on the disk.
        editing = asyncio.create_task(keep_editing(page))
        await asyncio.to_thread(main, ["backup", str(tmp_path / "command.zip"), "--data", str(server.data)])
        assert (await fetch(f"{server.url}teacher/backup")).code == 403
        reply = await fetch(f"{server.url}teacher/backup", headers=await teacher_cookie(server))
        editing.cancel()
        code, secret = server.code, server.secret
    assert "attachment" in reply.headers["Content-Disposition"]
    (tmp_path / "button.zip").write_bytes(reply.body)
    assert stat.S_IMODE((tmp_path / "command.zip").stat().st_mode) == 0o600

    for name in ("command", "button"):
        main(["restore", str(tmp_path / f"{name}.zip"), "--data", str(tmp_path / name)])
        assert {stat.S_IMODE(file.stat().st_mode) for file in (tmp_path / name).iterdir()} == {0o600}
        with Server("--classroom", data=tmp_path / name) as restored:
            page = await Client.teacher(restored)
            assert (restored.code, restored.secret) == (code, secret)
            assert page.board("scene")["name"] == "The missing link" and "It stops" in page.html("lesson")


async def test_neither_command_replaces_anything(world, tmp_path, capsys):
    main(["backup", str(backup := tmp_path / "backup.zip"), "--data", str(world.folder)])
    before = backup.read_bytes(), world.store.database.path.read_bytes()
    assert "exists already" in refused(capsys, "backup", backup, "--data", world.folder)
    assert "left as it is" in refused(capsys, "restore", backup, "--data", world.folder)
    assert (backup.read_bytes(), world.store.database.path.read_bytes()) == before


@pytest.mark.parametrize("entries", [None, {}, {"classes.sqlite": "Dear diary"}, {"../classes.sqlite": ""}])
def test_what_is_no_backup_restores_nothing(tmp_path, capsys, entries):
    (file := tmp_path / "backup.zip").write_text("Dear diary")
    if entries is not None:
        with zipfile.ZipFile(file, "w") as archive:
            for name, text in entries.items():
                archive.writestr(name, text)
    assert "no backup" in refused(capsys, "restore", file, "--data", tmp_path / "new")
    assert files_with_work(tmp_path) == {"backup.zip"}


@pytest.fixture
def folder(tmp_path):
    """It has a released database, which is also in backup.zip beside it."""
    (folder := tmp_path / "data").mkdir()
    shutil.copyfile(FOLDER / "classes-1.sqlite", folder / FILE_NAME)
    main(["backup", str(tmp_path / "backup.zip"), "--data", str(folder)])
    return folder


def files_with_work(folder):
    return {str(it.relative_to(folder)) for it in folder.rglob("*") if it.is_file() and it.stat().st_size}


def killed_at(function, *command):
    """Run a command that dies, with no tidying up, as soon as a function has returned."""
    script = f"""
import os, sys
from dashboard.cli.main import main
from dashboard.storage import backup, database
real = {function}
{function} = lambda *arguments: (real(*arguments), os._exit(9))
main(sys.argv[1:])
"""
    assert subprocess.run([sys.executable, "-c", script, *command], cwd=ROOT, timeout=120).returncode == 9


def test_the_journal_of_a_crash_is_not_played_into_a_restored_database(folder, tmp_path):
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as db:
        db.execute("UPDATE hand_ins SET record = hex(zeroblob(50000))")
        db.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM hand_ins")
        journal = (folder / JOURNAL_NAME).read_bytes()
    (folder / JOURNAL_NAME).write_bytes(journal)
    (folder / FILE_NAME).unlink()
    main(["restore", str(tmp_path / "backup.zip"), "--data", str(folder)])
    Database(folder, create=False).close()
    assert (folder / FILE_NAME).read_bytes() == (FOLDER / "classes-1.sqlite").read_bytes()
    assert files_with_work(folder) == {FILE_NAME}


def test_the_next_start_removes_what_a_killed_restore_and_a_killed_upgrade_left(folder, tmp_path):
    killed_at("backup.Database._check", "restore", tmp_path / "backup.zip", "--data", (new := tmp_path / "new"))
    killed_at("database.Database._upgrade", "serve", "--port", "0", "--no-browser", "--data", folder)
    for left in (new, folder):
        assert any(name.endswith(".sqlite") for name in files_with_work(left) - {FILE_NAME})
        Database(left).close()
        assert {name for name in files_with_work(left) if "sqlite" in name} == {FILE_NAME}


def test_the_next_backup_removes_what_a_killed_one_left_but_not_what_is_being_written(folder, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    killed_at("backup.write", "backup", stick / "monday.zip", "--data", folder)
    assert len(files_with_work(stick)) == 1 and not (stick / "monday.zip").exists()
    (under_way := stick / f"chainlab-unfinished-{os.getppid()}").mkdir()
    main(["backup", str(stick / "tuesday.zip"), "--data", str(folder)])
    assert set(stick.iterdir()) == {stick / "tuesday.zip", under_way}


def test_nobody_can_write_while_the_database_is_copied(folder):
    class Copy(io.BytesIO):
        def write(self, content):
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                other.execute(change)
            return super().write(content)

    copy, change = Copy(), "DELETE FROM hand_ins"
    with (
        closing(Database(folder)) as database,
        closing(sqlite3.connect(folder / FILE_NAME, timeout=0, isolation_level=None)) as other,
    ):
        database.copy_to(copy)
        assert copy.getvalue() == database.path.read_bytes()
        assert other.execute(change).rowcount == 5


def test_a_running_server_has_its_folder_to_itself_until_it_ends(folder, tmp_path, capsys):
    restore = "restore", tmp_path / "backup.zip", "--data", folder
    with Server(data=folder) as server:
        (folder / FILE_NAME).unlink()
        assert f"running already at {server.url}" in refused(capsys, *restore)
        for port in (server.port, 0):
            assert f"running already at {server.url}" in refused(capsys, "serve", "--port", port, "--data", folder)
    with locked(folder):
        assert server.url not in refused(capsys, *restore)
    main(list(map(str, restore)))
    assert (folder / FILE_NAME).exists()
