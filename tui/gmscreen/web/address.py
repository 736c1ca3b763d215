"""Where the page is found: this computer on the local network, a port, and a secret token."""

import secrets
from contextlib import suppress
from ipaddress import IPv4Address, ip_network
from itertools import zip_longest
from typing import Self

import ifaddr
import segno
from pydantic import Field, ValidationError

from gmscreen.base.errors import GmError
from gmscreen.base.files import home, reporting
from gmscreen.base.frozen import Frozen

FILE = "players-page.json"
USUAL_PORT = 8642
TOKEN_LENGTH = 20
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
"""Five bits each, and none that could be misread by someone who types them into a TV."""
_LOCAL_NETWORKS = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL_PREFIXES = (
    *("docker", "podman", "br-", "veth", "cni", "flannel", "lxd", "lxc", "incus"),
    *("bridge", "virbr", "mpqemu", "vmnet", "vmenet", "vnic", "vbox"),
    *("tun", "utun", "tap", "wg", "ppp", "ipsec", "zt", "feth"),
)
_VIRTUAL_WORDS = ("virtual", "vpn", "wireguard", "tailscale", "zerotier", "nordlynx", "tunnel")
_EVERY_ADDRESS = ("0.0.0.0", "::")

_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def new_token() -> str:
    """A hundred random bits."""
    return "".join(secrets.choice(_LETTERS) for _ in range(TOKEN_LENGTH))


class Address(Frozen):
    """What is remembered, so that the players' bookmarks outlive a restart."""

    port: int = Field(default=USUAL_PORT, ge=0, le=65535)
    token: str = Field(default_factory=new_token, pattern=f"^[{_LETTERS}]{{{TOKEN_LENGTH}}}$")

    @classmethod
    def load(cls) -> Self:
        """The remembered address, or a new one if there is none that can be read."""
        with suppress(OSError, ValidationError):
            return cls.model_validate_json((home() / FILE).read_bytes())
        return cls()

    def save(self) -> None:
        """Remember it, in a file that only this user can read."""
        path = home() / FILE
        with reporting("write", path):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)
            path.chmod(0o600)
            path.write_text(self.model_dump_json(), encoding="utf-8")

    def url(self, host: str) -> str:
        """The address to open."""
        name = f"[{host}]" if ":" in host else host
        return f"http://{name}:{self.port}/{self.token}/"


def local_hosts() -> list[str]:
    """This computer's addresses on home networks, the likeliest first. None is a public one."""
    found = []
    for adapter in ifaddr.get_adapters():
        addresses = (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4)
        for address in addresses:
            for rank, network in enumerate(_LOCAL_NETWORKS):
                if address in network:
                    found.append((_is_virtual(adapter.nice_name), rank, address))
    return list(dict.fromkeys(str(address) for *_, address in sorted(found)))


def local_host() -> str:
    """The likeliest of them."""
    found = local_hosts()
    if not found:
        raise GmError(
            "This computer is on no local network. Join the players' Wi-Fi, or a phone's hotspot, "
            "and try again."
        )
    return found[0]


def host_to_open(listening_on: str) -> str:
    """The host that players must ask for."""
    return local_host() if listening_on in _EVERY_ADDRESS else listening_on


def _is_virtual(adapter: str) -> bool:
    name = adapter.lower()
    return name.startswith(_VIRTUAL_PREFIXES) or any(word in name for word in _VIRTUAL_WORDS)


def code_lines(url: str) -> list[str]:
    """Two rows of modules a line, with the margin. They must be drawn in black on white."""
    rows = [tuple(row) for row in segno.make_qr(url).matrix_iter()]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=(0,) * len(rows))
    return ["".join(map(_BLOCKS.__getitem__, zip(*pair, strict=True))) for pair in pairs]
