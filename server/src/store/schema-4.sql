-- `private` in `cups` is now 2 for one that was played with no port open.

-- A season sums up the public cups that two or more people played. The newest is the present one.
CREATE TABLE seasons (
    number   INTEGER PRIMARY KEY,
    began_at INTEGER NOT NULL,
    champion BLOB
) STRICT;

CREATE TABLE season_players (
    season INTEGER NOT NULL REFERENCES seasons,
    player BLOB NOT NULL,
    name   TEXT NOT NULL,
    cups   INTEGER NOT NULL,
    won    INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (season, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX best_of_season ON season_players (season, won DESC, points DESC);

-- Someone's earlier devices. `device` is a hash of a token, as `player` is.
CREATE TABLE devices (
    device BLOB PRIMARY KEY,
    player BLOB NOT NULL
) STRICT;

-- The cups so far are the first season, and the winner of the last of them has the crown.
CREATE TEMP VIEW counted AS
SELECT cup, line, player, finished_at, standing ->> 'name' AS name, standing ->> 'place' = 1 AS has_won,
       standing ->> 'points' AS points
FROM cup_entrants JOIN cups ON id = cup
WHERE private = 0 AND player NOTNULL AND json_valid(standing)
  AND (SELECT count(player) FROM cup_entrants WHERE cup = id) > 1;

INSERT INTO seasons
SELECT 1, finished_at, (SELECT player FROM counted WHERE has_won ORDER BY cup DESC, line LIMIT 1)
FROM counted ORDER BY cup LIMIT 1;

INSERT INTO season_players
SELECT 1, player, name, cups, won, points
FROM (SELECT player, name, max(cup), count(*) AS cups, sum(has_won) AS won, sum(points) AS points FROM counted GROUP BY player);

DROP VIEW counted;
