"""The addresses at which other devices may reach this machine. Finding them sends no packet."""

import re
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import ifaddr

Address = IPv4Address | IPv6Address

# Only this machine's own containers and virtual machines are on the other side of these.
_BRIDGE = re.compile(
    r"docker|br-[0-9a-f]{12}|podman|cni|flannel|veth|virbr|lx[cd]br|incusbr|vboxnet|vmnet"
    r"|VirtualBox Host-Only|VMware Virtual"
)
# A phone may be on the other side of these, but the local network is likelier.
_VIRTUAL = re.compile(r"u?tun|tap|wg|tailscale|zt|bridge|Hyper-V|WireGuard", re.IGNORECASE)
_HOME_NETWORKS = ip_network("192.168.0.0/16")


def network_addresses() -> list[Address]:
    """Return this machine's addresses, best first for a phone on the same network."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    found = [
        (adapter.nice_name, ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0]))
        for adapter in adapters
        if not _BRIDGE.match(adapter.nice_name)
        for ip in adapter.ips
    ]
    ranked = dict.fromkeys(address for _, address in sorted(found, key=lambda pair: _rank(*pair)))
    return [a for a in ranked if not (a.is_loopback or a.is_link_local or a.is_unspecified)]


def http_url(address: Address, port: int, scheme: str = "http") -> str:
    return f"{scheme}://{url_host(address)}:{port}"


def url_host(address: Address) -> str:
    return f"[{address}]" if address.version == 6 else str(address)


def _rank(adapter: str, address: Address) -> tuple[int, ...]:
    is_virtual = bool(_VIRTUAL.match(adapter))
    return is_virtual, address.version, not address.is_private, address not in _HOME_NETWORKS
