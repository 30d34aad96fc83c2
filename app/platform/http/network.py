"""The address at which friends can reach this machine. Finding it contacts nothing."""

import ipaddress
import os

import ifaddr

_EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "wg",
    "tailscale",
    "virtualbox",
    "vmware",
    "hyper-v",
    "vethernet",
    "zt",
    "bridge",
)
_VIRTUALBOX = ipaddress.IPv4Network("192.168.56.0/24")


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _in_container() -> bool:
    """Podman and systemd set this variable, and so does Tablée's own image."""
    return "container" in os.environ


def home_address(listening_on: str) -> str | None:
    """None if the server listens on this machine alone, or the machine has no network."""
    if listening_on == "::" or (listening_on in _EVERYWHERE and _in_container()):
        return None  # The one may not serve IPv4, and the other's address is of no use outside.
    if listening_on not in _EVERYWHERE:
        return None if is_loopback(listening_on) else listening_on
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), ipaddress.IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = [
        (
            virtual or address in _VIRTUALBOX,
            not address.is_private,
            not str(address).startswith("192.168."),
            address,
        )
        for virtual, address in found
        if not address.is_loopback and not address.is_link_local
    ]
    return str(min(ranked)[-1]) if ranked else None


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
