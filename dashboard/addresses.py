"""Where the server listens, and the addresses at which pupils reach it."""

import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import psutil

from model.errors import Refusal, quote

USUAL_PORT = 5006
LOOPBACK = "127.0.0.1"
EVERY_NETWORK = "0.0.0.0"
_USUAL_PORTS = {"http": 80, "https": 443}
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vmware|vbox|virtualbox|u?tun|tap|wg|tailscale|zt|ppp|.*vpn", re.I)


@dataclass
class ServerAddress:
    classroom: bool
    listen: str
    port: int
    public_url: str | None = None
    """What pupils type, when a proxy or a container stands between them and this process."""
    is_open: bool = True
    """False while the teacher's switch for hosting is off."""

    @property
    def own_url(self) -> str:
        """The address for a browser on this computer."""
        return self._url(LOOPBACK if self.listen == EVERY_NETWORK else self.listen)

    @property
    def public_origin(self) -> str | None:
        return "{}://{}".format(*urlsplit(self.public_url)[:2]) if self.public_url else None

    @property
    def behind_proxy(self) -> bool:
        """Whether only a proxy can connect, so that its word on a visitor's address can be trusted."""
        return bool(self.public_url) and ip_address(self.listen).is_loopback

    def pupil_urls(self) -> list[str]:
        """The likeliest first. Found afresh each time, since a laptop changes networks."""
        if not (self.classroom and self.is_open):
            return []
        if self.public_url:
            return [self.public_url]
        return list(map(self._url, network_addresses() if self.listen == EVERY_NETWORK else [self.listen]))

    def answers_to(self, host_name: str) -> bool:
        """Any other name could be an outsider's, pointed at this computer so that their page may read ours."""
        try:
            ip_address(host_name.strip("[]"))
        except ValueError:
            own = socket.gethostname().lower()
            public = urlsplit(self.public_url or "").hostname
            return host_name.lower().rstrip(".") in ("localhost", own, f"{own.partition('.')[0]}.local", public)
        return True

    def _url(self, host: str) -> str:
        return f"http://{host}:{self.port}/"


def join_link(url: str, code: str) -> str:
    return f"{url}?code={code}"


def listening_address(classroom: bool, chosen: str | None) -> str:
    if chosen is None:
        return EVERY_NETWORK if classroom else LOOPBACK
    try:
        address = IPv4Address(chosen)
    except ValueError:
        raise Refusal(
            "--listen is {typed}; it must be an IPv4 address, such as {address}.", typed=quote(chosen), address=LOOPBACK
        ) from None
    if not classroom and not address.is_loopback:
        raise Refusal("Without --classroom, chainlab listens on this computer only. Add --classroom.")
    return chosen


def checked_url(typed: str) -> str:
    """The address as a browser spells it, ending in a slash."""
    refusal = Refusal(
        "--url is {typed}; it must be an address such as https://school.example/chainlab/.", typed=quote(typed)
    )
    try:
        parts = urlsplit(typed.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise refusal from None
    if parts.scheme not in _USUAL_PORTS or not re.fullmatch(r"[\w.-]+", host) or parts.username or any(parts[3:]):
        raise refusal
    place = host if port in (None, _USUAL_PORTS[parts.scheme]) else f"{host}:{port}"
    return f"{parts.scheme}://{place}{parts.path.rstrip('/')}/"


def network_addresses() -> list[str]:
    """This computer's addresses, real networks before virtual ones. It asks the system and sends no packet."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda item: (bool(_VIRTUAL.match(item[0])), item[1].is_link_local, not item[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]
