"""The public side of a tunnel, on the lab's public host: a real sshd and nginx, and a name server."""

import base64
import hashlib
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from lab import HERE, PUBLIC, Lab, Program

OWN_SERVER = f"ssh://guest@{PUBLIC}"
SRV_US = "192.0.2.2"
NAMES = f"IP:{PUBLIC},DNS:*.tunnel.test,DNS:*.srv.us,DNS:*.trycloudflare.com"
# Accounts that only this sshd sees. `guest` needs no key, and `owner` does.
ACCOUNTS = """sshd:x:100:65534::/run/sshd:/bin/false
guest::4000:4000::/:/bin/sh
owner:x:4001:4001::/:/bin/sh
"""
SSHD = """ListenAddress {public}:22
ListenAddress {public}:7844
HostKey {folder}/host_key
PidFile none
UsePAM no
StrictModes no
PermitEmptyPasswords yes
AuthorizedKeysFile {folder}/authorized_keys
ClientAliveInterval 5
ForceCommand tail -n +1 -f {folder}/banner
"""
NGINX = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .;
    fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    ssl_certificate site.pem; ssl_certificate_key site.key;
    server {{
        listen {public}:80; listen {public}:443 ssl;
        {location}
    }}
    server {{
        listen {public}:443 ssl; server_name *.trycloudflare.com;
        {cloudflare}
    }}
}}"""


def manual_s_location() -> str:
    manual = (HERE / "../../docs/reference/tunnels.md").read_text()
    return manual.split("```nginx\n")[1].split("```")[0]


class FarEnd:
    """Every name leads to it, and every computer in the lab trusts its certificate."""

    def __init__(self, lab: Lab, link: str = f"https://{PUBLIC}") -> None:
        self.lab, self.folder = lab, lab.folder / "far-end"
        self.folder.mkdir()
        lab.folder.chmod(0o755)
        self.make_certificate()
        self.names = lab.name_server(
            "pub", f"::ffff:{PUBLIC}", PUBLIC, f"srv.us={SRV_US}"
        )
        self.say("Welcome! Read https://manual.example/tunnels first.")
        self.say(f"\x1b[1;32mHTTPS\x1b[0m: \x1b[4m{link}\x1b[0m")
        self.new_host_key()
        self.sshd = self.start_sshd()
        self.start_nginx()

    def say(self, line: str) -> None:
        """To everyone who is logged in, and whoever logs in later."""
        with (self.folder / "banner").open("a") as banner:
            banner.write(f"{line}\r\n")

    def new_host_key(self) -> None:
        key = self.folder / "host_key"
        key.unlink(missing_ok=True)
        self.here("ssh-keygen", "-qt", "ed25519", "-N", "", "-f", key.name)

    def start_sshd(self) -> Program:
        (self.folder / "passwd").write_text(ACCOUNTS)
        config = self.folder / "sshd_config"
        config.write_text(SSHD.format(public=PUBLIC, folder=self.folder))
        script = f"""mount -t tmpfs -o mode=755 none /run; mkdir /run/sshd
            mount --bind {self.folder}/passwd /etc/passwd
            exec {shutil.which("sshd")} -Def {config}"""
        # In a namespace of its own, all its connections end with it.
        alone = ["unshare", "--pid", "--kill-child"]
        self.sshd = self.lab.start("pub", *alone, "sh", "-ec", script)
        self.sshd.wait_for("(?s)listening.*listening")
        return self.sshd

    def kill_sshd(self) -> None:
        self.sshd.stop(signal.SIGKILL)

    def start_srv_us(self) -> Program:
        self.lab.run("pub", "ip", "address", "add", f"{SRV_US}/32", "dev", "lo")
        stand_in = [sys.executable, str(HERE / "stand_ins/srv_us.py")]
        service = self.lab.start("pub", *stand_in, SRV_US, str(self.folder))
        service.wait_for("listening")
        return service

    def install_cloudflared(self, trouble: str = "") -> Path:
        """On every computer. Gives the file in which it notes how it was run."""
        program, notes = self.lab.programs / "cloudflared", self.folder / "cloudflared"
        stand_in = f"{sys.executable} {HERE}/stand_ins/cloudflared.py"
        settings = f"EDGE={PUBLIC} NOTES={notes} TROUBLE={trouble}"
        program.write_text(f'#!/bin/sh\n{settings} exec {stand_in} "$@"\n')
        program.chmod(0o755)
        return notes

    def chromium_flags(self) -> list[str]:
        """It trusts the key. Told to ignore errors, it starts requests over, and now and then gives one up."""
        self.here(
            *[
                "openssl",
                "pkey",
                "-in",
                "site.key",
                "-pubout",
                "-outform",
                "der",
                "-out",
                "site.der",
            ]
        )
        digest = hashlib.sha256((self.folder / "site.der").read_bytes()).digest()
        return [
            f"--ignore-certificate-errors-spki-list={base64.b64encode(digest).decode()}"
        ]

    def make_certificate(self) -> None:
        new = ["openssl", "req", "-x509", "-nodes", "-newkey", "ec", "-days", "2"]
        new += ["-pkeyopt", "ec_paramgen_curve:P-256"]
        self.here(*new, "-subj", "/CN=lab", "-keyout", "ca.key", "-out", "ca.pem")
        self.here(
            *new,
            *["-subj", "/CN=site", "-keyout", "site.key", "-out", "site.pem"],
            *["-CA", "ca.pem", "-CAkey", "ca.key"],
            *["-addext", f"subjectAltName={NAMES}"],
            *["-addext", "basicConstraints=CA:FALSE"],
        )
        self.lab.variables["SSL_CERT_FILE"] = str(self.folder / "ca.pem")

    def start_nginx(self) -> None:
        location = manual_s_location()
        guest = "proxy_set_header CF-Connecting-IP $remote_addr;"
        cloudflare = location.replace(":7878;", f":8081; {guest}")
        config = NGINX.format(public=PUBLIC, location=location, cloudflare=cloudflare)
        (self.folder / "nginx.conf").write_text(config)
        files = ["-p", str(self.folder), "-c", "nginx.conf", "-e", "stderr"]
        nginx = self.lab.start("pub", "nginx", *files, "-g", "error_log stderr notice;")
        nginx.wait_for("nginx/")

    def here(self, *command: str) -> None:
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)
