"""Times the scores queries with a million stored matches, and ticks during writes.

Usage: target/ci-python/bin/python benches/scores.py [ARCADE_BINARY]

Needs 300 MB of disk. Exits with 1 if a target is missed.
"""

import asyncio
import json
import os
import re
import shutil
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from websockets.asyncio.client import connect
from websockets.typing import Subprotocol

MATCHES = 1_000_000
PEOPLE = 50_000
BOARDS = 1000
QUERY_TARGET_MS = 20
ROOMS = 50
SECONDS = 20
# How many more ticks may be over 5 ms late than with no writes, to allow for noise.
MOST_EXTRA_LATE = 0.01

FILL = f"""
CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS
    (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {MATCHES}) SELECT i FROM n;
CREATE TEMP TABLE people (id INTEGER PRIMARY KEY, player BLOB);
INSERT INTO people SELECT i - 1, randomblob(16) FROM n WHERE i <= {PEOPLE};
INSERT INTO matches SELECT i, i % 10 = 0, 'pong',
    '{{"level":"normal","points":"7","speed":"normal"}}', 1700000000 + i FROM n;
INSERT INTO seats SELECT i, seat, player, 'player-' || id, 7 - 4 * seat, 0, seat = 0, 0
    FROM n CROSS JOIN (SELECT 0 seat UNION SELECT 1) CROSS JOIN people
    ON id = (i + seat * (1 + i / {PEOPLE} % 10)) % {PEOPLE};
INSERT INTO ratings SELECT 'pong', player, 'player-' || id, 700 + id % 600, 16, 20, 20
    FROM people;
INSERT INTO rivalries SELECT 'pong', min(a.player, b.player), max(a.player, b.player),
    1, 1, max(a.match_id) FROM seats a JOIN seats b ON b.match_id = a.match_id
    WHERE a.seat = 0 AND b.seat = 1 GROUP BY 2, 3;
INSERT INTO boards SELECT i, 0, 'maze', '{{"seconds":"' || i || '"}}', i
    FROM n WHERE i <= {BOARDS};
INSERT INTO high_scores SELECT i, 1 + i % {BOARDS}, 'player-' || i, i, 1700000000
    FROM n WHERE i <= {10 * BOARDS};
"""


@contextmanager
def serving(arcade: str, env: dict[str, str]) -> Iterator[str]:
    command = [arcade, "serve", "--bind", "127.0.0.1:0"]
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().removeprefix("listening on ").strip()
        finally:
            server.kill()


def get(address: str, path: str) -> str:
    with closing(HTTPConnection(address)) as http:
        http.request("GET", path)
        response = http.getresponse()
        if response.status != 200:
            sys.exit(f"{path}: {response.status} {response.read().decode()}")
        return response.read().decode()


def milliseconds(work: Callable[[], object], runs: int) -> list[float]:
    def once() -> float:
        start = time.perf_counter()
        work()
        return (time.perf_counter() - start) * 1000

    return sorted(once() for _ in range(runs))


def time_queries(arcade: str, env: dict[str, str], title: str) -> float:
    """Returns the slower median. Each time includes JSON, and HTTP or a whole process."""
    command = [arcade, "scores", "--json"]
    with serving(arcade, env) as address:
        first = milliseconds(lambda: get(address, "/scores"), 1)[0]
        served = milliseconds(lambda: get(address, "/scores"), 200)
        local = milliseconds(lambda: subprocess.check_output(command, env=env), 50)
        rows = {k: len(v) for k, v in json.loads(get(address, "/scores")).items()}
    print(f"{title}; an answer lists {rows}")
    print(f"  first GET /scores after a start {first:6.1f} ms")
    for name, times in [("GET /scores", served), ("arcade scores", local)]:
        median, p95 = statistics.median(times), times[len(times) * 95 // 100]
        print(f"  {name:14} median {median:5.1f} ms  p95 {p95:5.1f} ms")
    return max(statistics.median(served), statistics.median(local))


async def play(address: str, points: int, results: Counter[str]) -> None:
    json_only = [Subprotocol("arcade.v1.json")]
    async with connect(f"ws://{address}/ws", subprotocols=json_only, proxy=None) as ws:
        await ws.send('{"hello": {"version": 1, "name": "bench"}}')
        await ws.send(
            json.dumps({"find": {"game": "pong", "options": {"points": points}}})
        )
        # Acknowledging once and never again spares this script the snapshots.
        await ws.send('{"ack": {"seen": 0}}')
        counted = 0
        async for text in ws:
            match json.loads(text):
                case {"room": {"round": round, "result": {"saving": {**saving}}}}:
                    if round > counted:
                        counted = round
                        results.update(map(str, saving))
                        await ws.send('{"ready": {"ready": true}}')


async def late_share(address: str, points: int, title: str) -> tuple[float, int]:
    """The share of ticks that ran over 5 ms late, and the results that were told."""
    results: Counter[str] = Counter()
    players = [
        asyncio.create_task(play(address, points, results)) for _ in range(2 * ROOMS)
    ]
    ended, _ = await asyncio.wait(players, timeout=SECONDS)
    if ended:
        sys.exit(f"a player was dropped: {ended.pop().exception()}")
    found = re.findall(
        r'tick_late_seconds_bucket\{le="(.+)"\} (\d+)', get(address, "/metrics")
    )
    within = {float(limit): int(count) for limit, count in found}
    ticks = max(within.values())
    p99 = min(limit for limit, count in within.items() if count >= 0.99 * ticks)
    late = 1 - within[0.005] / ticks
    saved, failed = results["saved"] // 2, results["failed"] // 2
    print(f"  {title:14} {ticks:6} {p99 * 1000:7.2f} {late:10.3%} {saved:6} {failed:7}")
    return late, saved + failed


def writes_delay_no_tick(
    arcade: str, env: dict[str, str], db: sqlite3.Connection
) -> bool:
    def trial(points: int, title: str, locked: bool = False) -> tuple[float, int]:
        with serving(arcade, env) as address, db:
            get(address, "/scores")
            if locked:
                db.execute("BEGIN IMMEDIATE")
            return asyncio.run(late_share(address, points, title))

    print(f"{ROOMS} rooms of pong for {SECONDS} s; p99 is of how late a tick ran")
    print("                  ticks  p99 ms  over 5 ms  saved  failed")
    usual, _ = trial(21, "no writes")
    trials = [trial(1, "writes"), trial(1, "writes blocked", locked=True)]
    return all(late <= usual + MOST_EXTRA_LATE and told > 0 for late, told in trials)


def main() -> int:
    arcade = sys.argv[1] if len(sys.argv) > 1 else "target/release/arcade"
    if shutil.which(arcade) is None:
        sys.exit(f"{arcade} is missing: cargo build --release")
    with tempfile.TemporaryDirectory() as home:
        env = {**os.environ, "ARCADE_HOME": home}
        env.pop("ARCADE_PASSWORD", None)
        time_queries(arcade, env, "No matches")
        path = Path(home, "arcade.db")
        with closing(sqlite3.connect(path)) as db:
            db.executescript(f"BEGIN; {FILL} COMMIT; PRAGMA wal_checkpoint(TRUNCATE);")
            (count,) = db.execute("SELECT count(*) FROM matches").fetchone()
            title = f"{count} matches, {path.stat().st_size >> 20} MiB"
            is_quick = time_queries(arcade, env, title) < QUERY_TARGET_MS
            met = [is_quick, writes_delay_no_tick(arcade, env, db)]
    print("targets met" if all(met) else "a target was missed")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
