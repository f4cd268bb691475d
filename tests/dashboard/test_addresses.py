import socket
from types import SimpleNamespace

import psutil
import pytest

from dashboard.addresses import ServerAddress, checked_url, listening_address
from dashboard.server import secret
from dashboard.server.secret import TeacherSecret
from dashboard.server.sockets import bind_any
from dashboard.storage.folder import SECRET_NAME
from model.errors import Refusal


def test_the_address_shown_is_the_real_networks_and_is_found_without_a_socket(monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vEthernet (WSL)": "172.20.0.1",
        "eth0": "169.254.3.4",
        "eth1": "10.0.0.9",
        "Wi-Fi": "192.168.1.20",
    }
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=address)] for name, address in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth1") for name in cards})
    monkeypatch.delattr(socket, "socket")
    hosts = ("192.168.1.20", "169.254.3.4", "172.17.0.1", "172.20.0.1")
    assert ServerAddress(True, "0.0.0.0", 5006).pupil_urls() == [f"http://{host}:5006/" for host in hosts]


def test_only_a_classroom_listens_beyond_this_computer():
    assert (listening_address(False, None), listening_address(True, None)) == ("127.0.0.1", "0.0.0.0")
    for classroom, address in ((False, "0.0.0.0"), (False, "192.168.1.2"), (True, "laptop"), (True, "")):
        with pytest.raises(Refusal):
            listening_address(classroom, address)


def test_a_public_address_is_spelt_as_a_browser_spells_it():
    assert checked_url("HTTPS://School.Example:443/lab") == "https://school.example/lab/"
    assert checked_url(" http://10.0.0.2:8080 ") == "http://10.0.0.2:8080/"


@pytest.mark.parametrize(
    "url", ["", "school.example", "ftp://a/", "http://a:x/", "http://u:p@a/", "http://a/?b", "http://"]
)
def test_a_wrong_public_address_is_refused(url):
    with pytest.raises(Refusal, match="--url"):
        checked_url(url)


def test_a_proxy_is_believed_only_when_nobody_else_can_connect():
    url = "https://school.example/"
    places = (
        ServerAddress(True, "127.0.0.1", 1, url),
        ServerAddress(True, "0.0.0.0", 1, url),
        ServerAddress(True, "127.0.0.1", 1),
    )
    assert [place.behind_proxy for place in places] == [True, False, False]
    assert [place.answers_to("school.example") for place in places] == [True, True, False]


def test_a_secret_is_made_once_and_survives_notepad(tmp_path):
    text = TeacherSecret(tmp_path).path.read_text()
    (tmp_path / SECRET_NAME).write_bytes(f"\ufeff{text.strip()}\r\n".encode())
    assert TeacherSecret(tmp_path).matches(text)
    assert not TeacherSecret(tmp_path / "other").matches(text)


def test_a_weak_secret_is_refused(tmp_path):
    (tmp_path / SECRET_NAME).write_text("password")
    with pytest.raises(Refusal, match="strong"):
        TeacherSecret(tmp_path)


def test_a_second_start_makes_a_ticket_that_works_once_and_not_after_a_restart(tmp_path):
    running = TeacherSecret(tmp_path)
    first, second = (TeacherSecret(tmp_path).new_ticket() for _ in range(2))
    made, _, signature = first.partition("_")
    for wrong in ("", "_", made, f"{int(made) + 1}_{signature}", TeacherSecret(tmp_path / "other").new_ticket()):
        assert not running.redeem(wrong)
    assert running.redeem(first) and not running.redeem(first)
    assert not TeacherSecret(tmp_path).redeem(second) and running.redeem(second)


def test_a_start_with_no_terminal_takes_another_port_if_its_own_is_in_use():
    with socket.create_server(("127.0.0.1", 0)) as other, bind_any("127.0.0.1", other.getsockname()[1]) as own:
        assert own.getsockname()[1] != other.getsockname()[1]


def test_a_ticket_runs_out(tmp_path, monkeypatch):
    monkeypatch.setattr(secret, "TICKET_SECONDS", -1)
    teachers = TeacherSecret(tmp_path)
    assert not teachers.redeem(teachers.new_ticket())


def test_a_ticket_made_during_a_long_start_ages_only_from_its_end(tmp_path, monkeypatch):
    clock = SimpleNamespace(time_ns=lambda: 10**9)
    monkeypatch.setattr(secret, "time", clock)
    teachers = TeacherSecret(tmp_path)
    ticket = teachers.new_ticket()
    clock.time_ns = lambda: 5 * secret.TICKET_SECONDS * 10**9
    teachers.begin_admitting()
    assert teachers.redeem(ticket)
