-- The rooms that are open, as JSON. Servers that share the folder are told apart by their ports.
CREATE TABLE rooms (
    port     INTEGER NOT NULL,
    code     TEXT NOT NULL,
    saved_at INTEGER NOT NULL,
    state    TEXT NOT NULL,
    PRIMARY KEY (port, code)
) STRICT;

-- `games` is a JSON list, and `standing` a JSON object.
CREATE TABLE cups (
    id          INTEGER PRIMARY KEY,
    private     INTEGER NOT NULL,
    finished_at INTEGER NOT NULL,
    games       TEXT NOT NULL
) STRICT;
CREATE INDEX newest_cups ON cups (private, id);

CREATE TABLE cup_entrants (
    cup      INTEGER NOT NULL REFERENCES cups,
    line     INTEGER NOT NULL,
    player   BLOB,
    standing TEXT NOT NULL,
    PRIMARY KEY (cup, line)
) STRICT, WITHOUT ROWID;
CREATE INDEX cups_of_player ON cup_entrants (player, cup);

-- These two sum up `seats`, but for private matches.

CREATE TABLE players (
    player     BLOB NOT NULL,
    offline    INTEGER NOT NULL,
    name       TEXT NOT NULL,
    last_match INTEGER NOT NULL,
    PRIMARY KEY (player, offline)
) STRICT, WITHOUT ROWID;
CREATE INDEX newest_players ON players (last_match);

CREATE TABLE careers (
    player  BLOB NOT NULL,
    offline INTEGER NOT NULL,
    game    TEXT NOT NULL,
    played  INTEGER NOT NULL,
    won     INTEGER NOT NULL,
    best    INTEGER NOT NULL,
    PRIMARY KEY (player, offline, game)
) STRICT, WITHOUT ROWID;

-- Beside a lone max(), SQLite takes `name` from the row that has it.
INSERT INTO players
SELECT player, offline, name, max(id) FROM seats JOIN matches ON id = match_id
WHERE player NOTNULL AND offline < 2 GROUP BY player, offline;

INSERT INTO careers
SELECT player, offline, game, count(*), sum(won), max(score) FROM seats JOIN matches ON id = match_id
WHERE player NOTNULL AND offline < 2 GROUP BY player, offline, game;
