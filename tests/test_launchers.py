"""macOS's launcher is a shell script, so what it passes to Python can be seen on any system that has a shell."""

import plistlib
import shutil
import subprocess

import pytest

from tests.browser.harness import ROOT

APP = ROOT / "deploy/portable/osx/chainlab.app/Contents"


@pytest.mark.parametrize(("given", "passed"), [([], ""), (["-psn_0_42"], ""), (["backup", "a b"], "backup|a b|")])
def test_the_macos_launcher_passes_on_only_a_persons_arguments(tmp_path, given, passed):
    app = shutil.copytree(APP, tmp_path / "Meine Dateien (1)")
    (python := app / "Resources/python/bin/python").parent.mkdir(parents=True)
    python.write_text('#!/bin/sh\nprintf "%s|" "$@" >&3\n')
    python.chmod(0o755)
    command = ["sh", "-c", '"$0" "$@" 3>&1', app / "MacOS/chainlab", *given]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == f"-I|-m|dashboard|{passed}"


def test_the_macos_app_does_not_ask_for_rosetta():
    assert plistlib.loads((APP / "Info.plist").read_bytes())["LSArchitecturePriority"][0] == "arm64"
