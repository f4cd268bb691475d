"""An installed copy is whole, and runs from any folder."""

import json
import shutil
import site
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path
from urllib.request import urlopen

import pytest

from model.engine import entry
from model.simulate import warm_up
from tests.browser.harness import ROOT, Server

PACKAGES = ("translations", "model", "learning", "presets", "dashboard", "docs")


def output(*command, cwd=ROOT):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def files_in(folder):
    found = (path for package in PACKAGES for path in (folder / package).rglob("*"))
    sources = (path for path in found if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder): sha256(path.read_bytes()).hexdigest() for path in sources}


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


class Installed:
    def __init__(self, source, folder):
        home = folder / "environment"
        venv.create(home)
        self.folder, self.python, self.command = folder, home / "bin/python", home / "bin/chainlab"
        self.packages = Path(self.evaluate("import site; print(site.getsitepackages()[0])"))
        # Only the dependencies are borrowed: a folder named in a .pth file has its own .pth files left unread.
        (self.packages / "dependencies.pth").write_text(site.getsitepackages()[0])
        install = ("install", "--quiet", "--no-deps", "--no-build-isolation", "--ignore-installed")
        output(self.python, "-m", "pip", *install, source(folder))

    def evaluate(self, script):
        return output(self.python, "-c", script, cwd=self.folder).strip()

    def is_compiled(self):
        return self.evaluate("from model.simulate import is_compiled; print(is_compiled())") == "True"

    def outcome(self):
        return json.loads(output(self.command, "run", "marble-delivery", "--json", cwd=self.folder))["outcome"]


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    """Its first run compiles, as a user's does, but only the smallest entry point. `warm_up` compiles the rest."""
    copy = Installed(wheel, tmp_path_factory.mktemp("wheel"))
    assert not copy.is_compiled()
    warm_up()
    (cache := copy.packages / "model/engine/__pycache__").mkdir(exist_ok=True)
    for function in (entry.advance, entry.survey):
        for compiled in Path(function.stats.cache_path).glob(f"*{function.py_func.__qualname__}*"):
            shutil.copy(compiled, cache)
    assert not copy.is_compiled()
    assert copy.outcome() == "goal"
    return copy


@pytest.fixture(scope="module")
def from_git(from_wheel, tmp_path_factory):
    """Its files are the same byte for byte, so it takes over the other copy's compiled engine."""
    copy = Installed(git_url, tmp_path_factory.mktemp("git"))
    for compiled in from_wheel.packages.rglob("*.nb[ic]"):
        shutil.copy(compiled, copy.packages / compiled.relative_to(from_wheel.packages))
    return copy


@pytest.mark.parametrize("source", ["from_wheel", "from_git"])
def test_an_installed_copy_runs_from_any_folder(source, request, tmp_path):
    copy = request.getfixturevalue(source)
    assert files_in(copy.packages) == files_in(ROOT)
    assert copy.is_compiled()
    assert copy.outcome() == "goal"
    assert f"## {output(copy.command, '--version', cwd=tmp_path)}" in (ROOT / "CHANGELOG.md").read_text("utf-8")
    assert "mystery" in output(copy.command, "lessons", cwd=tmp_path)
    with Server(command=[copy.command], cwd=tmp_path) as server:
        assert b'id="viewer"' in urlopen(server.url).read()
        assert b"#dashboard/builder/board/main.js" in urlopen(f"{server.url}assets/page.js").read()
        for asset in ("builder/board/main.js", "ui/tokens.css"):
            assert urlopen(f"{server.url}assets/{asset}").read() == (ROOT / "dashboard" / asset).read_bytes()
