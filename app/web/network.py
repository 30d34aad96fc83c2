"""The address at which friends can reach this machine. Finding it contacts nothing."""

import ipaddress

import ifaddr

_EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def home_address(listening_on: str) -> str | None:
    """None if the server listens on this machine alone, or the machine has no network."""
    if listening_on not in _EVERYWHERE:
        return None if is_loopback(listening_on) else listening_on
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL), ipaddress.IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    ranked = [
        (virtual, not address.is_private, not str(address).startswith("192.168."), address)
        for virtual, address in found
        if not address.is_loopback and not address.is_link_local
    ]
    return str(min(ranked)[-1]) if ranked else None


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
