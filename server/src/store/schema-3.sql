ALTER TABLE seats ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0;

-- What each player's own list is a copy of. Clients noted earlier matches and cups by themselves, so those are not in it.
CREATE TABLE played (
    player   BLOB NOT NULL,
    match_id INTEGER NOT NULL REFERENCES matches,
    PRIMARY KEY (player, match_id)
) STRICT, WITHOUT ROWID;
ALTER TABLE cups ADD COLUMN is_copied INTEGER NOT NULL DEFAULT 0;

-- A room now has a key that outlasts its code. `needs_invite` is whether its server did, and `passed_over` counts the
-- servers that found it too old.
ALTER TABLE rooms RENAME TO rooms_by_code;
CREATE TABLE rooms (
    port         INTEGER NOT NULL,
    key          INTEGER NOT NULL,
    code         TEXT NOT NULL,
    needs_invite INTEGER,
    saved_at     INTEGER NOT NULL,
    passed_over  INTEGER NOT NULL DEFAULT 0,
    state        TEXT NOT NULL,
    PRIMARY KEY (port, key)
) STRICT;
INSERT INTO rooms (port, key, code, saved_at, state) SELECT port, rowid, code, saved_at, state FROM rooms_by_code;
DROP TABLE rooms_by_code;

-- An open server shows its codes to everyone, so the host's room has another one there.
CREATE TABLE hosts_codes (
    needs_invite INTEGER PRIMARY KEY,
    code         TEXT NOT NULL
) STRICT;

-- In these two, the newest row has the highest rowid.

CREATE TABLE guests (
    player BLOB PRIMARY KEY,
    name   TEXT NOT NULL
) STRICT;

CREATE TABLE aliases (
    player BLOB PRIMARY KEY,
    login  TEXT NOT NULL,
    name   TEXT NOT NULL
) STRICT;
