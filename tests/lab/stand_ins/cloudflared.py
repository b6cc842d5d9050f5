"""A quick tunnel as cloudflared makes one: its flags, its log, its routes and their timing.

It follows `cmd/cloudflared/tunnel/{cmd,quick_tunnel}.go`, `metrics/{metrics,readiness}.go` and `config/configuration.go`
in github.com/cloudflare/cloudflared. `ssh -R` takes the place of its connection to the edge.
"""

import argparse
import json
import os
import secrets
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

HOSTNAME = f"quiet-river-sample-{secrets.token_hex(4)}.trycloudflare.com"
LIMITED = """Error unmarshaling QuickTunnel response: error code: 1015 \
error="invalid character 'e' looking for beginning of value" status_code="429 Too Many Requests\""""
connected = threading.Event()


class Metrics(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        count = int(connected.is_set())
        ready = 200 if count else 503
        status, body = {
            "/quicktunnel": (200, json.dumps({"hostname": HOSTNAME})),
            "/ready": (ready, json.dumps({"status": ready, "readyConnections": count})),
        }.get(self.path, (404, "404 page not found\n"))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_: object) -> None:
        pass


def log(level: str, text: str) -> None:
    print(time.strftime("%FT%TZ"), level, text, file=sys.stderr, flush=True)


def read_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true", required=True)
    parser.add_argument("--metrics", required=True)
    parser.add_argument("--url", required=True)
    parser.add_argument("--protocol", choices=["auto", "quic", "http2"])
    parser.add_argument("--config", type=Path, required=True)
    return parser.parse_args()


def stay_connected(origin: str) -> None:
    """The real one keeps its name for as long as it runs."""
    ssh = ["ssh", "-NvF", "none", "-p", "7844", "-R", f"8081:{origin}"]
    ssh += ["-oStrictHostKeyChecking=no", "-oUserKnownHostsFile=/dev/null"]
    ssh += ["-oExitOnForwardFailure=yes", f"guest@{os.environ['EDGE']}"]
    while True:
        with subprocess.Popen(ssh, stderr=subprocess.PIPE, text=True) as edge:
            for line in edge.stderr or []:
                if "remote forward success" in line:
                    log("INF", "Registered tunnel connection connIndex=0")
                    connected.set()
        connected.clear()
        log("WRN", "Connection terminated connIndex=0")
        time.sleep(1)


def main() -> None:
    flags = read_flags()
    if not flags.config.read_text():
        log("ERR", f"Configuration file {flags.config} was empty")
    log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if os.environ["TROUBLE"] == "limited":
        log("ERR", LIMITED)
        sys.exit("failed to unmarshal quick Tunnel: invalid character 'e'")
    log("INF", f"|  https://{HOSTNAME}  |")
    notes = {"pid": os.getpid(), "named": time.time(), "door": flags.url}
    Path(os.environ["NOTES"]).write_text(json.dumps(notes))
    host, port = flags.metrics.split(":")
    server = HTTPServer((host, int(port)), Metrics)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    stay_connected(flags.url.removeprefix("http://"))


main()
