"""Whether a soak's rooms kept moving, and whether its records agree with each other and with what was seen."""

import itertools
import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Room = dict[str, Any]
Result = tuple[str, tuple[tuple[str, int], ...]]

# What the database sums up as it goes, and the same worked out afresh.
SUMS = {
    "careers": (
        "SELECT player, game, played, won FROM careers",
        """SELECT player, game, count(*), sum(won) FROM seats JOIN matches ON id = match_id
           WHERE player NOTNULL GROUP BY player, game""",
    ),
    "the season": (
        "SELECT player, cups, won, points FROM season_players",
        """SELECT player, count(*), sum(standing ->> 'place' = 1), sum(standing ->> 'points')
           FROM cup_entrants AS entrant WHERE player NOTNULL
           AND (SELECT count(player) FROM cup_entrants WHERE cup = entrant.cup) > 1 GROUP BY player""",
    ),
    "each player's matches": (
        "SELECT player, match_id FROM played",
        "SELECT DISTINCT player, match_id FROM seats WHERE player NOTNULL",
    ),
}


def longest_stage(seen: list[Room], until: float) -> float:
    """In seconds, of any cup that a steward was in."""

    def stage(room: Room) -> object:
        cup = room["cup"] or {}
        return room["code"], cup.get("id"), cup.get("stage"), cup.get("played")

    starts = [next(same)["at"] for _, same in itertools.groupby(seen, stage)]
    return float(max(b - a for a, b in itertools.pairwise([*starts, until])))


def result(game: str, players: list[dict[str, Any]]) -> Result:
    return game, tuple((player["name"], player["score"]) for player in players)


class Records:
    def __init__(self, database: Path) -> None:
        self.db = sqlite3.connect(database)
        seats = """SELECT game, json_group_array(json_object('name', name, 'score', score))
                   FROM (SELECT * FROM matches JOIN seats ON id = match_id ORDER BY id, seat) GROUP BY id"""
        self.matches = Counter(
            result(game, json.loads(players)) for game, players in self.rows(seats)
        )
        tables = """SELECT json_group_array(json(standing))
                    FROM (SELECT * FROM cup_entrants ORDER BY cup, line) GROUP BY cup"""
        self.cups = [self.points(json.loads(it)) for (it,) in self.rows(tables)]

    def rows(self, sql: str) -> list[Any]:
        return self.db.execute(sql).fetchall()

    @staticmethod
    def points(table: list[dict[str, Any]]) -> list[tuple[str, int]]:
        return [(row["name"], row["points"]) for row in table]

    def seats_of(self, name: str) -> int:
        """Under any of the numbers that a newcomer gets when the name is taken."""
        names = (it for _, players in self.matches.elements() for it, _ in players)
        return sum(it.split("-")[0] == name for it in names)

    def faults(self, seen: list[Room], homes: Path) -> Iterator[str]:
        if (verdict := self.rows("PRAGMA integrity_check")) != [("ok",)]:
            yield f"the database is damaged: {verdict}"
        for what, (kept, afresh) in SUMS.items():
            if odd := set(self.rows(kept)) ^ set(self.rows(afresh)):
                yield f"{what} does not add up: {odd}"

        shown = {
            (room["code"], room["round"]): result(room["game"], it["players"])
            for room in seen
            if (it := room["result"]) and "saved" in it["saving"]
        }
        if lost := Counter(shown.values()) - self.matches:
            yield f"results that were shown as saved are not on record: {lost}"
        podiums: dict[object, Any] = {}
        for room in seen:
            if (cup := room["cup"]) and cup["stage"] == "podium":
                podiums.setdefault((room["code"], cup["id"]), cup["table"])
        for table in podiums.values():
            if self.points(table) not in self.cups:
                yield f"a podium is not on record: {self.points(table)}"

        copies = 0
        for journal in homes.glob("*/played.jsonl"):
            lines = [
                json.loads(line) for line in journal.read_text().split("\n") if line
            ]
            own = [it["match"] for it in lines if "match" in it]
            copies += len(own)
            copied = Counter(result(it["game"], it["players"]) for it in own)
            if extra := copied - self.matches:
                yield f"{journal.parent.name} has matches that the server lacks: {extra}"
        print(
            f"compared with the records: {len(shown)} results, {len(podiums)} podiums, {copies} guests' copies"
        )
        if not (shown and podiums and copies):
            yield "too little was played to compare"
