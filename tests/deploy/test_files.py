"""Docker and systemd are not run here, so this holds their files to the command that they start."""

import json
import re
import shlex
import subprocess
import sys
import tomllib

from tests.browser.harness import ROOT, Server

DOCKERFILE = (ROOT / "deploy/Dockerfile").read_text()


def instruction(name):
    return json.loads(re.search(rf"^\s*{name} (\[.*\])$", DOCKERFILE, re.MULTILINE)[1])


def options_for_here(command):
    """The harness gives these three itself, for loopback and a temporary folder."""
    assert command[0].endswith("chainlab") and command[1] == "serve"
    return re.sub(r"--no-browser|--(data|listen) \S+", "", " ".join(command[2:])).split()


def test_the_images_command_starts_and_passes_its_health_check():
    with Server(*options_for_here(instruction("ENTRYPOINT")), "--url", "http://192.168.1.20:5006") as server:
        check = [sys.executable, "-c", instruction("CMD")[2].replace("5006", str(server.port))]
        assert subprocess.run(check).returncode == 0
        assert "Pupils open    http://192.168.1.20:5006/" in server.output


def test_the_image_copies_every_package_and_nothing_that_is_missing():
    sources = [name for line in re.findall(r"^COPY (.*) \S+$", DOCKERFILE, re.MULTILINE) for name in line.split()]
    assert sources and [name for name in sources if not (ROOT / name).exists()] == []
    build = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["hatch"]["build"]
    assert set(build["targets"]["wheel"]["packages"]) <= set(sources)


def test_the_units_command_starts_and_stops_cleanly():
    command = re.search(r"^ExecStart=(.*)$", (ROOT / "deploy/chainlab.service").read_text(), re.MULTILINE)[1]
    with Server(*options_for_here(shlex.split(command)), fresh=True) as server:
        server.process.terminate()
        assert server.process.wait(60) == 0 and "Traceback" not in server.output
