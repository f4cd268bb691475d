import asyncio
import stat
import zipfile

import pytest

from dashboard.cli.main import main
from tests.browser.harness import Server
from tests.dashboard.client import Client, fetch, teacher_cookie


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
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["backup.zip"]
