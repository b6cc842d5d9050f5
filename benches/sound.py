"""Records a match from a private PulseAudio server, and times each paddle hit's sound.

Usage: target/ci-python/bin/python benches/sound.py [ARCADE_BINARY]

Needs `pulseaudio` and `parec`. Exits with 1 if a hit takes over 100 ms to be heard, or if
anything is heard after M.
"""

import array
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parent / "../tests/lab"))
from terminal import Terminal

SECONDS = 30
AUDIBLE = 300
# A hit is drawn in the column before the paddle, which bots keep at the back.
NEAR_PADDLE = 7


def listen(recorder: subprocess.Popen[bytes], heard: list[tuple[float, int]]) -> None:
    """Notes when each piece of the recording came, and its loudest sample."""
    assert recorder.stdout
    while piece := os.read(recorder.stdout.fileno(), 1 << 14):
        samples = array.array("h", piece[: len(piece) // 2 * 2])
        heard.append((time.monotonic(), max(map(abs, samples), default=0)))


def watch_hits(client: Terminal) -> list[float]:
    """When the screen first showed the ball at each place where it turned round."""
    path = [(0.0, 40), (0.0, 41)]
    end, balls = time.monotonic() + SECONDS, client.places_of("O")

    def has_moved() -> bool:
        return client.places_of("O") != balls

    while time.monotonic() < end:
        at = client.time_of(has_moved, 0.1)
        was, balls = balls, client.places_of("O")
        path += [(at, x) for x, _ in balls - was if x != path[-1][1]]
    hits = []
    for (_, before), (at, column), (_, after) in zip(path, path[1:], path[2:]):
        is_turn = (column - before) * (after - column) < 0 and abs(after - column) < 4
        if is_turn and min(column + 1, 80 - column) <= NEAR_PADDLE:
            hits.append(at)
    return hits


def record(arcade: str) -> bool:
    heard: list[tuple[float, int]] = []
    parec = "parec -d null.monitor --latency-msec=10 --format=s16le --channels=1"
    match = [arcade, "play", "pong", "--players", "0", "--ascii", "--set", "points=21"]
    with subprocess.Popen(parec.split(), stdout=subprocess.PIPE) as recorder:
        threading.Thread(target=listen, args=(recorder, heard), daemon=True).start()
        with Terminal(match) as client:
            hits = watch_hits(client)
            client.press("m")
            muted = time.monotonic() + 0.2
            time.sleep(8)
        recorder.kill()

    pairs = itertools.pairwise(heard)
    onsets = [at for (_, before), (at, level) in pairs if before < AUDIBLE <= level]
    delays = [1000 * (min(onsets, key=lambda at: abs(at - hit)) - hit) for hit in hits]
    loudest = max(level for at, level in heard if at > muted)
    median, worst = statistics.median(delays), max(delays)
    print(f"{len(hits)} hits, heard after {median:.0f} ms (at worst {worst:.0f} ms)")
    print(f"the loudest sample after M: {loudest}")
    return worst <= 100 and loudest == 0


def main() -> None:
    arcade = sys.argv[1] if len(sys.argv) > 1 else "target/release/arcade"
    with tempfile.TemporaryDirectory() as home:
        socket = Path(home, "pulse.socket")
        os.environ.update(HOME=home, XDG_RUNTIME_DIR=home, ARCADE_HOME=home)
        os.environ.update(
            PULSE_SERVER=f"unix:{socket}", DBUS_SESSION_BUS_ADDRESS="disabled:"
        )
        Path(home, "config.toml").write_text("music = false\n")
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no"]
        command += ["-L", "module-null-sink sink_name=null"]
        command += ["-L", f"module-native-protocol-unix socket={socket}"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server:
            try:
                while not socket.exists() and server.poll() is None:
                    time.sleep(0.05)
                is_met = record(arcade)
            finally:
                server.terminate()
    sys.exit(0 if is_met else 1)


if __name__ == "__main__":
    main()
