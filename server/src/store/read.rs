//! The queries behind the scores screen. Each reads a bounded number of rows through an index.

use arcade_protocol::{
    HighScore, HighScores, Name, Options, PastMatch, PlayerResult, Rating, Rivalry, Scores,
};
use rusqlite::{Connection, OptionalExtension, Params, Result, Row, params};

use super::errand::Board;
use crate::identity::PlayerId;

pub(super) const RATINGS: &str = "SELECT game, name, rating, change, won, lost FROM ratings";
pub(super) const RIVALRIES: &str = "
    SELECT r.game, a.name, b.name, one_wins, other_wins FROM rivalries r
    CROSS JOIN ratings a ON (a.game, a.player) = (r.game, one)
    CROSS JOIN ratings b ON (b.game, b.player) = (r.game, other)";

/// In the `offline` column of a match that was played in a private room on a server.
pub(super) const PRIVATE: u8 = 2;
pub(super) const MATCHES_LISTED: u32 = 50;
/// How many of the latest private matches are looked through for the asker's own.
const PRIVATE_MATCHES_SEARCHED: u32 = 2000;

pub(super) fn scores(db: &Connection, with_offline: bool, asker: Option<PlayerId>) -> Result<Scores> {
    let newest = |setting: u8, count: u32| {
        format!(
            "SELECT id FROM (SELECT id FROM matches WHERE offline = {setting} ORDER BY id DESC LIMIT {count})"
        )
    };
    let matches = format!(
        "SELECT id, game, options, finished_at FROM matches WHERE id IN (
             {} UNION ALL {} WHERE ?1 UNION ALL
             {} WHERE ?2 NOTNULL AND EXISTS (SELECT 1 FROM seats WHERE match_id = id AND player = ?2)
         ) ORDER BY id DESC LIMIT {MATCHES_LISTED}",
        newest(0, MATCHES_LISTED),
        newest(1, MATCHES_LISTED),
        newest(PRIVATE, PRIVATE_MATCHES_SEARCHED),
    );
    let boards = "SELECT id, game, options, offline FROM boards INDEXED BY newest_boards
                  WHERE offline <= ? ORDER BY last_match DESC LIMIT 30";
    Ok(Scores {
        matches: all(db, &matches, params![with_offline, asker.map(|asker| asker.0)], |row| {
            past_match(db, row)
        })?,
        high_scores: all(db, boards, [with_offline], |row| {
            let best = high_scores(db, row.get(0)?)?;
            Ok(HighScores { game: row.get(1)?, options: options(row, 2)?, offline: row.get(3)?, best })
        })?,
        ratings: all(db, &format!("{RATINGS} ORDER BY rating DESC LIMIT 50"), [], rating)?,
        head_to_head: all(db, &format!("{RIVALRIES} ORDER BY last_match DESC LIMIT 50"), [], rivalry)?,
    })
}

pub(super) fn board(db: &Connection, board: &Board, offline: bool) -> Result<Vec<HighScore>> {
    let sql = "SELECT id FROM boards WHERE (offline, game, options) = (?, ?, ?)";
    let id = db.query_row(sql, params![offline, board.game, spell(&board.options)], |row| row.get(0));
    id.optional()?.map_or(Ok(Vec::new()), |id| high_scores(db, id))
}

/// As the `options` columns have them.
pub(super) fn spell(options: &Options) -> String {
    serde_json::to_string(options).unwrap_or_default()
}

fn high_scores(db: &Connection, board: i64) -> Result<Vec<HighScore>> {
    let sql = "SELECT name, score, finished_at FROM high_scores WHERE board = ? ORDER BY score DESC, id";
    all(db, sql, [board], |row| {
        Ok(HighScore { name: name(row, 0)?, score: row.get(1)?, finished_at: row.get(2)? })
    })
}

pub(super) fn rating(row: &Row<'_>) -> Result<Rating> {
    Ok(Rating {
        game: row.get(0)?,
        name: name(row, 1)?,
        rating: row.get(2)?,
        change: row.get(3)?,
        won: row.get(4)?,
        lost: row.get(5)?,
    })
}

pub(super) fn rivalry(row: &Row<'_>) -> Result<Rivalry> {
    Ok(Rivalry { game: row.get(0)?, names: [name(row, 1)?, name(row, 2)?], wins: [row.get(3)?, row.get(4)?] })
}

/// From a row that starts with `id, game, options, finished_at`.
pub(super) fn past_match(db: &Connection, row: &Row<'_>) -> Result<PastMatch> {
    let players =
        all(db, "SELECT * FROM seats WHERE match_id = ? ORDER BY seat", [row.get::<_, i64>(0)?], |seat| {
            // Formats before 3 lack the column.
            let left = seat.get("has_left").unwrap_or(false);
            Ok(PlayerResult {
                name: name(seat, 3)?,
                score: seat.get(4)?,
                bot: seat.get(5)?,
                won: seat.get(6)?,
                left,
            })
        })?;
    Ok(PastMatch { game: row.get(1)?, options: options(row, 2)?, finished_at: row.get(3)?, players })
}

pub(super) fn all<T>(
    db: &Connection,
    sql: &str,
    params: impl Params,
    read: impl FnMut(&Row<'_>) -> Result<T>,
) -> Result<Vec<T>> {
    db.prepare_cached(sql)?.query_map(params, read)?.collect()
}

pub(super) fn name(row: &Row<'_>, column: usize) -> Result<Name> {
    row.get::<_, String>(column).map(Name::from)
}

fn options(row: &Row<'_>, column: usize) -> Result<Options> {
    Ok(serde_json::from_str(&row.get::<_, String>(column)?).unwrap_or_default())
}
