"""The page's scripts as one file and its styles as another, so that a class's first visit is a few requests each."""

import json
from collections.abc import Sequence
from pathlib import Path

from dashboard.ui.templates import ROOT


def scripts() -> bytes:
    """Each module's source, unchanged, and loader.js, which names them in an import map."""
    modules = {f"#dashboard/{_path(file)}": file.read_text("utf-8") for file in sorted(ROOT.rglob("*.js"))}
    loader = modules.pop("#dashboard/ui/frame/loader.js")
    return f"window.chainlabModules = {json.dumps(modules)};\n{loader}".encode()


def styles(folders: Sequence[str]) -> bytes:
    """In the order of these folders. A stylesheet goes with the nearest of them that it lies in, at any depth."""
    files: dict[str, list[Path]] = {folder: [] for folder in folders}
    for file in sorted(ROOT.rglob("*.css"), key=lambda it: it.name):
        if folder := next((path for path in map(_path, file.parents[: -len(ROOT.parts)]) if path in files), None):
            files[folder].append(file)
    return b"\n".join(file.read_bytes() for own in files.values() for file in own)


def _path(file: Path) -> str:
    return file.relative_to(ROOT).as_posix()
