//! Each player's record in each game, and the cups that are over.

use arcade_protocol::evening::{Career, Filed, GameRecord, History, PastCup, Played};
use rusqlite::{Connection, Result, Row, params};

use super::errand::{FinishedCup, FinishedMatch, Participant};
use super::read::{MATCHES_LISTED, PRIVATE, all, name, past_match};
use super::seasons;
use crate::identity::PlayerId;

const PLAYERS_LISTED: usize = 30;
const CUPS_LISTED: u32 = 10;
/// In the `private` column of a cup that was played with no port open.
const OFFLINE: u8 = 2;
const SEASONS_SINCE_FORMAT: i64 = 4;

pub(super) fn add_match(
    db: &Connection,
    finished: &FinishedMatch,
    offline: bool,
    match_id: i64,
) -> Result<()> {
    for participant @ Participant { result, earned, .. } in &finished.participants {
        let Some(PlayerId(player)) = participant.person() else { continue };
        db.prepare_cached("REPLACE INTO players VALUES (?, ?, ?, ?)")?.execute(params![
            player,
            offline,
            result.name.as_str(),
            match_id
        ])?;
        let sql = "INSERT INTO careers VALUES (?1, ?2, ?3, 1, ?4, ?5) ON CONFLICT DO UPDATE
                   SET played = played + 1, won = won + ?4, best = max(best, ?5)";
        let best = if *earned { result.score } else { 0 };
        db.prepare_cached(sql)?.execute(params![player, offline, finished.game, result.won, best])?;
    }
    Ok(())
}

pub(super) fn add_cup(db: &Connection, cup: &FinishedCup, offline: bool, now: i64) -> Result<Filed<PastCup>> {
    let games = serde_json::to_string(&cup.games).unwrap_or_default();
    let id = db.prepare("INSERT INTO cups VALUES (NULL, ?, ?, ?, 1)")?.insert(params![
        if offline { OFFLINE } else { cup.is_private.into() },
        now,
        games
    ])?;
    for (line, (player, standing)) in (0..).zip(&cup.table) {
        let row =
            params![id, line, player.map(|id| id.0), serde_json::to_string(standing).unwrap_or_default()];
        db.prepare_cached("INSERT INTO cup_entrants VALUES (?, ?, ?, ?)")?.execute(row)?;
    }
    if !offline && !cup.is_private {
        seasons::add_cup(db, cup, now)?;
    }
    let table = cup.table.iter().map(|(_, standing)| standing.clone()).collect();
    Ok(Filed {
        id,
        private: cup.is_private,
        record: PastCup { finished_at: now, games: cup.games.clone(), table },
    })
}

/// The latest records that name this player.
pub(super) fn played(db: &Connection, PlayerId(player): PlayerId) -> Result<Played> {
    let sql =
        "SELECT id, game, options, finished_at, offline = ? FROM played CROSS JOIN matches ON id = match_id
               WHERE player = ? ORDER BY match_id DESC LIMIT ?";
    let matches = all(db, sql, params![PRIVATE, player, MATCHES_LISTED], |row| {
        Ok(Filed { id: row.get(0)?, private: row.get(4)?, record: past_match(db, row)? })
    })?;
    let sql = "SELECT id, finished_at, games, private FROM cup_entrants CROSS JOIN cups ON id = cup
               WHERE player = ? AND is_copied AND private != ? ORDER BY cup DESC LIMIT ?";
    let cups = all(db, sql, params![player, OFFLINE, CUPS_LISTED], |row| {
        Ok(Filed { id: row.get(0)?, private: row.get(3)?, record: past_cup(db, row, None)? })
    })?;
    Ok(Played { matches, cups })
}

/// A private cup is listed only to its own players.
pub(super) fn history(db: &Connection, with_offline: bool, asker: Option<PlayerId>) -> Result<History> {
    let asker = asker.map(|asker| asker.0);
    let sql = format!(
        "SELECT player, offline, name FROM players WHERE player = ?2 AND offline <= ?1 UNION ALL
         SELECT * FROM (SELECT player, offline, name FROM players INDEXED BY newest_players
                        WHERE offline <= ?1 AND player IS NOT ?2 ORDER BY last_match DESC LIMIT {PLAYERS_LISTED})"
    );
    let players = all(db, &sql, params![with_offline, asker], |row| career(db, row, asker))?;
    let sql = format!(
        "SELECT id, finished_at, games FROM cups WHERE id IN (
             SELECT * FROM (SELECT id FROM cups WHERE private = 0 ORDER BY id DESC LIMIT {CUPS_LISTED}) UNION ALL
             SELECT * FROM (SELECT id FROM cups WHERE private = {OFFLINE} AND ?2 ORDER BY id DESC LIMIT {CUPS_LISTED}) UNION ALL
             SELECT * FROM (SELECT cup FROM cup_entrants WHERE player = ?1 ORDER BY cup DESC LIMIT {CUPS_LISTED})
         ) ORDER BY id DESC LIMIT {CUPS_LISTED}"
    );
    let cups = all(db, &sql, params![asker, with_offline], |row| past_cup(db, row, None))?;
    // Only the writer brings a file up to date.
    let format: i64 = db.pragma_query_value(None, "user_version", |row| row.get(0))?;
    let seasons = if format >= SEASONS_SINCE_FORMAT { seasons::listed(db)? } else { Vec::new() };
    Ok(History { players, cups, seasons })
}

fn career(db: &Connection, row: &Row<'_>, asker: Option<[u8; 16]>) -> Result<Career> {
    let (player, offline): ([u8; 16], bool) = (row.get(0)?, row.get(1)?);
    let sql =
        "SELECT game, played, won, best FROM careers WHERE (player, offline) = (?, ?) ORDER BY played DESC";
    let games = all(db, sql, params![player, offline], |row| {
        Ok(GameRecord { game: row.get(0)?, played: row.get(1)?, won: row.get(2)?, best: row.get(3)? })
    })?;
    let sql = format!(
        "SELECT id, finished_at, games FROM (SELECT cup FROM cup_entrants WHERE player = ?1 ORDER BY cup DESC LIMIT {CUPS_LISTED})
         CROSS JOIN cups ON id = cup WHERE NOT private OR ?1 = ?2 ORDER BY id DESC"
    );
    let cups = all(db, &sql, params![player, asker], |row| past_cup(db, row, Some(player)))?;
    Ok(Career { name: name(row, 2)?, offline, games, cups })
}

/// With the line of `only` that player, or else with them all.
fn past_cup(db: &Connection, row: &Row<'_>, only: Option<[u8; 16]>) -> Result<PastCup> {
    let sql = "SELECT standing FROM cup_entrants WHERE cup = ?1 AND (?2 ISNULL OR player = ?2) ORDER BY line";
    let lines = all(db, sql, params![row.get::<_, i64>(0)?, only], |row| row.get::<_, String>(0))?;
    Ok(PastCup {
        finished_at: row.get(1)?,
        games: serde_json::from_str(&row.get::<_, String>(2)?).unwrap_or_default(),
        table: lines.iter().filter_map(|line| serde_json::from_str(line).ok()).collect(),
    })
}
