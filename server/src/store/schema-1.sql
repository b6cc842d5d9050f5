-- `offline` is 1 for matches played with no port open, and 2 for those in a private room. A server publishes neither.
-- `options` is a JSON object, `player` a hash of a token, and times are seconds since 1970.

CREATE TABLE matches (
    id          INTEGER PRIMARY KEY,
    offline     INTEGER NOT NULL,
    game        TEXT NOT NULL,
    options     TEXT NOT NULL,
    finished_at INTEGER NOT NULL
) STRICT;
CREATE INDEX newest_matches ON matches (offline, id);

CREATE TABLE seats (
    match_id INTEGER NOT NULL REFERENCES matches,
    seat     INTEGER NOT NULL,
    player   BLOB,
    name     TEXT NOT NULL,
    score    INTEGER NOT NULL,
    bot      INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;

-- The rest sums up the two tables above, so that reading costs the same however many matches there are.

CREATE TABLE boards (
    id         INTEGER PRIMARY KEY,
    offline    INTEGER NOT NULL,
    game       TEXT NOT NULL,
    options    TEXT NOT NULL,
    last_match INTEGER NOT NULL,
    UNIQUE (offline, game, options)
) STRICT;
CREATE INDEX newest_boards ON boards (last_match);

CREATE TABLE high_scores (
    id          INTEGER PRIMARY KEY,
    board       INTEGER NOT NULL REFERENCES boards,
    name        TEXT NOT NULL,
    score       INTEGER NOT NULL,
    finished_at INTEGER NOT NULL
) STRICT;
CREATE INDEX best_scores ON high_scores (board, score DESC, id);

CREATE TABLE ratings (
    game   TEXT NOT NULL,
    player BLOB NOT NULL,
    name   TEXT NOT NULL,
    rating INTEGER NOT NULL,
    change INTEGER NOT NULL,
    won    INTEGER NOT NULL,
    lost   INTEGER NOT NULL,
    PRIMARY KEY (game, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX best_ratings ON ratings (rating DESC);

-- `one` sorts before `other`.
CREATE TABLE rivalries (
    game       TEXT NOT NULL,
    one        BLOB NOT NULL,
    other      BLOB NOT NULL,
    one_wins   INTEGER NOT NULL,
    other_wins INTEGER NOT NULL,
    last_match INTEGER NOT NULL,
    PRIMARY KEY (game, one, other)
) STRICT, WITHOUT ROWID;
CREATE INDEX newest_rivalries ON rivalries (last_match);

PRAGMA application_id = 0x41524344;
