"""Every packet that leaves one of the lab's computers."""

import ipaddress
import re

from lab import Lab


class Capture:
    def __init__(self, lab: Lab, computer: str) -> None:
        self.file = lab.new_file()
        self.lab, self.computer = lab, computer
        outgoing = ["-i", "eth0", "-Q", "out", "--immediate-mode", "-Z", "root"]
        self.tcpdump = lab.start(computer, "tcpdump", *outgoing, "-w", str(self.file))
        self.tcpdump.wait_for("listening on")

    def read(self, *options: str) -> str:
        self.tcpdump.stop()
        return self.lab.run(self.computer, "tcpdump", "-nr", str(self.file), *options)

    def contacted(self) -> set[str]:
        """Leaves out the multicast groups that no router passes on."""
        packets = re.findall(r" IP6? \S+ > (\S+): ", self.read("-q"))
        hosts = {
            to.rsplit(".", 1)[0] if to.count(".") in (1, 4) else to for to in packets
        }
        local = [ipaddress.ip_network(group) for group in ["224.0.0.0/24", "ff02::/16"]]
        return {
            host
            for host in hosts
            if not any(ipaddress.ip_address(host) in group for group in local)
            and not ipaddress.ip_address(host).is_link_local
        }
