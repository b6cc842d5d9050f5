-- Gives all that is on record of the player ?1 to the player ?2. Each statement is run by itself.

UPDATE devices SET player = ?2 WHERE player = ?1;
REPLACE INTO devices VALUES (?1, ?2);
UPDATE seats SET player = ?2 WHERE player = ?1;
UPDATE OR REPLACE played SET player = ?2 WHERE player = ?1;
UPDATE cup_entrants SET player = ?2 WHERE player = ?1;
UPDATE seasons SET champion = ?2 WHERE champion = ?1;

INSERT INTO season_players SELECT season, ?2, name, cups, won, points FROM season_players WHERE player = ?1
ON CONFLICT DO UPDATE SET name = excluded.name, cups = cups + excluded.cups, won = won + excluded.won,
                          points = points + excluded.points;
DELETE FROM season_players WHERE player = ?1 AND player != ?2;

INSERT INTO players SELECT ?2, offline, name, last_match FROM players WHERE player = ?1
ON CONFLICT DO UPDATE SET name = excluded.name, last_match = max(last_match, excluded.last_match);
DELETE FROM players WHERE player = ?1 AND player != ?2;

INSERT INTO careers SELECT ?2, offline, game, played, won, best FROM careers WHERE player = ?1
ON CONFLICT DO UPDATE SET played = played + excluded.played, won = won + excluded.won, best = max(best, excluded.best);
DELETE FROM careers WHERE player = ?1 AND player != ?2;

-- What the newer rating has gained or lost is added to the older one.
INSERT INTO ratings SELECT game, ?2, name, rating, change, won, lost FROM ratings WHERE player = ?1
ON CONFLICT DO UPDATE SET name = excluded.name, rating = excluded.rating + rating - 1000, won = won + excluded.won,
                          lost = lost + excluded.lost;
DELETE FROM ratings WHERE player = ?1 AND player != ?2;

INSERT INTO rivalries
SELECT game, min(?2, rival), max(?2, rival), iif(?2 < rival, wins, losses), iif(?2 < rival, losses, wins), last_match
FROM (SELECT game, other AS rival, one_wins AS wins, other_wins AS losses, last_match FROM rivalries WHERE one = ?1
      UNION ALL SELECT game, one, other_wins, one_wins, last_match FROM rivalries WHERE other = ?1)
WHERE rival != ?2
ON CONFLICT DO UPDATE SET one_wins = one_wins + excluded.one_wins, other_wins = other_wins + excluded.other_wins,
                          last_match = max(last_match, excluded.last_match);
DELETE FROM rivalries WHERE ?1 IN (one, other) AND ?1 != ?2
