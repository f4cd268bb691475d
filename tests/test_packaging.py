"""An installed copy is whole, and runs from any folder."""

import json
import site
import subprocess
import sys
import venv
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.browser.harness import ROOT, Server

PACKAGES = ("model", "learning", "presets", "dashboard")


def output(*command, cwd=ROOT):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def files_in(folder):
    found = (path for package in PACKAGES for path in (folder / package).rglob("*"))
    return {path.relative_to(folder) for path in found if path.is_file() and "__pycache__" not in path.parts}


def wheel(folder):
    output(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder)
    return str(next(folder.glob("*.whl")))


def git_url(folder):
    """A repository of the files as they stand, committed or not."""
    git = ("git", "--git-dir", folder / "chainlab.git", "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    output(*git, "init", "--bare", "--quiet")
    output(*git, "--work-tree", ROOT, "add", ".")
    output(*git, "--work-tree", ROOT, "commit", "--quiet", "--message", "Test")
    return f"git+{(folder / 'chainlab.git').as_uri()}"


@pytest.mark.parametrize("options", [(), ("--constraint", "constraints.txt")], ids=["newest", "pinned"])
@pytest.mark.parametrize(
    ("system", "newest_python"),
    [("x86_64-pc-windows-msvc", "3.14"), ("aarch64-apple-darwin", "3.14"), ("x86_64-apple-darwin", "3.13")],
)
def test_every_dependency_has_a_wheel_for_each_supported_system(system, newest_python, options):
    """This asks whichever package index uv is set to use, and fails if there is none."""
    for python in ("3.11", newest_python):
        target = ("--python-platform", system, "--python-version", python, "--python", sys.executable)
        resolve = ("pip", "compile", "pyproject.toml", "--only-binary", ":all:", "--system-certs")
        assert "\nnumba==" in output(sys.executable, "-m", "uv", *resolve, *target, *options)


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_runs_from_any_folder(source, tmp_path):
    home = tmp_path / "environment"
    venv.create(home)
    python, command = home / "bin/python", home / "bin/chainlab"
    packages = Path(output(python, "-c", "import site; print(site.getsitepackages()[0])").strip())
    # Only the dependencies are borrowed: a folder named in a .pth file has its own .pth files left unread.
    (packages / "dependencies.pth").write_text(site.getsitepackages()[0])
    install = ("install", "--quiet", "--no-deps", "--no-build-isolation", "--ignore-installed")
    output(python, "-m", "pip", *install, source(tmp_path))

    assert files_in(packages) == files_in(ROOT)
    assert json.loads(output(command, "run", "marble-delivery", "--json", cwd=tmp_path))["outcome"] == "goal"
    with Server(command=[command], cwd=tmp_path) as server:
        assert b'id="viewer"' in urlopen(server.url).read()
        for asset in ("workbench/main.js", "shell/tokens.css"):
            assert urlopen(f"{server.url}assets/{asset}").read() == (ROOT / "dashboard" / asset).read_bytes()
