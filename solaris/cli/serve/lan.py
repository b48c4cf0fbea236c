"""This computer's addresses on the store's network, found without sending a packet."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import psutil

# Interfaces of VPNs, containers and virtual machines, as Linux, macOS and Windows name them.
VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|ham|ipsec|lx[cd]|podman|ppp|tap|tun|utun|veth|virbr|wg|zt)"
    r"|bluetooth|tailscale|vbox|virtual|vmnet|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
WIRELESS = re.compile(r"^(wl|wi-?fi|wireless|en0$)", re.IGNORECASE)
# In the order that a store's router is likely to hand them out.
PRIVATE = [IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12")]


def lan_addresses() -> list[str]:
    down = {name for name, status in psutil.net_if_stats().items() if not status.isup}
    return likeliest_first(
        (name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name not in down
    )


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """From pairs of interface name and address, those that a phone might reach."""
    ranked = sorted(
        (_rank(name, address), text)
        for name, text in interfaces
        if not (address := IPv4Address(text)).is_loopback and not address.is_link_local
    )
    return list(dict.fromkeys(text for _, text in ranked))


def _rank(name: str, address: IPv4Address) -> tuple[bool, bool, bool, list[bool]]:
    outside = [address not in network for network in PRIVATE]
    return bool(VIRTUAL.search(name)), all(outside), not WIRELESS.search(name), outside
