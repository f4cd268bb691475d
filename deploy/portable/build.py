"""Make the portable folder, and zip it into dist/. It needs micromamba; `make portable` sets up the rest.

Each system compiles its own engine. With another system's name as an argument, the folder lacks that.
"""

import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import version
from pathlib import Path

from dashboard.builder.view3d.solids import READY_MADE, packed_solids
from dashboard.ui.internals import LIBRARIES

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PYTHON = "3.13"
OLDEST_MACOS = "13.0"
WHEELS_FOR = {
    "win-64": "x86_64-pc-windows-msvc",
    "osx-arm64": "aarch64-apple-darwin",
    "osx-64": "x86_64-apple-darwin",
    "linux-64": "x86_64-manylinux_2_28",
    "linux-aarch64": "aarch64-manylinux_2_28",
}
"""By conda's name for a system, uv's."""
UNUSED_IN_PYTHON = (
    # For building and installing.
    *("conda-meta", "include", "libs", "*-conda*", "compiler_compat", "Scripts", "Tools", "etc", ".*"),
    *("**/*.a", "**/*.lib", "**/*.pdb", "Library/include", "Library/lib", "lib/libpython*.so*", "lib/lib*san.so*"),
    # Other programs, their data and their manuals.
    *("bin/[!p]*", "bin/p[!y]*", "man", "share", "ssl", "Library/share", "lib/terminfo"),
    *("lib/[it]*cl*", "lib/tk*", "lib/tdbc*", "**/libt[ck][l0-9]*"),
    *(f"**/{name}" for name in ("test", "idlelib", "tkinter", "ensurepip", "site-packages/*", "__pycache__")),
)
UNUSED_IN_PACKAGES = (
    *("bin", "**/tests", "**/*.map", "*/direct_url.json", "bokeh/server/static/lib", "bokeh/server/static/js/lib"),
    *("panel/dist/lib", "panel/dist/wheels", "panel/dist/panel.json"),
)


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True, cwd=ROOT)


def remove(folder: Path, *patterns: str) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def add_python(python: Path, system: str) -> None:
    os.environ["CONDA_OVERRIDE_OSX"] = OLDEST_MACOS
    source = ("--no-rc", "--channel", "conda-forge", "--platform", system)
    run("micromamba", "create", "--yes", "--quiet", "--always-copy", *source, "--prefix", python, f"python={PYTHON}")
    for record in python.glob("conda-meta/*.json"):
        for licences in Path(json.loads(record.read_bytes())["extracted_package_dir"]).glob("info/licenses"):
            shutil.copytree(licences, python / "licences" / record.stem)
    remove(python, *UNUSED_IN_PYTHON)
    if system.startswith("win") and {"lib", "Lib"} <= {it.name for it in python.iterdir()}:
        remove(python, "lib")  # Another system puts pip there, and to Windows the two are one.


def add_packages(packages: Path, system: str) -> None:
    os.environ["MACOSX_DEPLOYMENT_TARGET"] = OLDEST_MACOS
    target = ("--target", packages, "--python-platform", WHEELS_FOR[system], "--python-version", PYTHON)
    pins = ("--constraint", "constraints.txt", "--excludes", HERE / "unused.txt", "--only-binary", ":all:")
    how = ("--python", sys.executable, "--system-certs", "--link-mode", "copy", "--reinstall-package", "chainlab")
    run(sys.executable, "-m", "uv", "pip", "install", "--quiet", *target, *pins, *how, "--no-binary", "chainlab", ".")
    remove(packages, *UNUSED_IN_PACKAGES)
    bundled, loaded = packages / "panel/dist/bundled", {path.split("/")[0] for path in LIBRARIES.values()}
    remove(bundled, *{it.name for it in bundled.iterdir()} - loaded - {"reactiveesm", "theme"})
    (packages / READY_MADE.relative_to(ROOT)).write_bytes(packed_solids())
    for name in ("sitecustomize.py", "carried_engine.py"):
        shutil.copy(HERE / name, packages)


def zip_up(folder: Path, file: Path) -> None:
    """`shutil.make_archive` would store a whole library again for each link to it."""
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder.parent).as_posix()
            if path.is_symlink():
                link = zipfile.ZipInfo(name)
                link.external_attr = path.lstat().st_mode << 16
                archive.writestr(link, str(path.readlink()))
            else:
                archive.write(path, name)


def build(system: str, own_system: str, folder: Path) -> None:
    family = system.partition("-")[0]
    shutil.copytree(HERE / family, folder)
    python = folder / ("chainlab.app/Contents/Resources/python" if family == "osx" else "python")
    add_python(python, system)
    add_packages(python / ("Lib" if family == "win" else f"lib/python{PYTHON}") / "site-packages", system)
    if system == own_system:
        program = python / ("python.exe" if family == "win" else "bin/python")
        # Unzipping changes files' times, by which Python would take its compiled files to be stale.
        options = ("-qq", "-j0", "-f", "--invalidation-mode", "unchecked-hash", "-s", folder)
        run(program, "-I", "-m", "compileall", *options, python)
        run(program, "-I", "-c", "from model.simulate import warm_up; warm_up()")


def main() -> None:
    arm = {"darwin": "arm64", "linux": "aarch64"}.get(sys.platform, "64")
    family = {"win32": "win", "darwin": "osx"}.get(sys.platform, "linux")
    own_system = f"{family}-{arm if platform.machine() == arm else '64'}"
    (system,) = sys.argv[1:] or [own_system]
    if system not in WHEELS_FOR:
        sys.exit(f"The systems are {', '.join(WHEELS_FOR)}.")
    file = ROOT / "dist" / f"chainlab-{version('chainlab')}-{system}.zip"
    file.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        build(system, own_system, folder := Path(scratch, f"chainlab-{version('chainlab')}"))
        zip_up(folder, file)
    print(f"{file} is {file.stat().st_size / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
