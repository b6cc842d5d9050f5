//! Recording a finished match, and everything that follows from it, in one transaction.

use arcade_protocol::{Name, Receipt};
use rusqlite::{Connection, OptionalExtension, Result, TransactionBehavior, params};

use super::{history, read};
use crate::errand::{Board, FinishedMatch, Participant};
use crate::player::PlayerId;

const HIGH_SCORES_KEPT: u32 = 10;
const FIRST_RATING: i32 = 1000;
/// Elo's K: the most that one match can move a rating.
const MAX_CHANGE: f64 = 32.0;

/// Returns the match's id too. `replaces` is a match to delete, which no record may refer to.
pub(super) fn save(
    db: &mut Connection,
    finished: &FinishedMatch,
    offline: bool,
    now: i64,
    replaces: Option<i64>,
) -> Result<(i64, Receipt)> {
    let db = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let options = read::spell(&finished.options);
    let sql = "INSERT INTO matches (offline, game, options, finished_at) VALUES (?, ?, ?, ?)";
    let is_private = finished.is_private && !offline;
    let setting = if is_private { read::PRIVATE } else { offline.into() };
    let match_id = db.prepare_cached(sql)?.insert(params![setting, finished.game, options, now])?;
    for (seat, Participant { result, player, .. }) in (0..).zip(&finished.participants) {
        let row = params![
            match_id,
            seat,
            player.map(|id| id.0),
            result.name.as_str(),
            result.score,
            result.bot,
            result.won
        ];
        db.prepare_cached("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?)")?.execute(row)?;
    }
    if !is_private {
        history::add_match(&db, finished, offline, match_id)?;
    }
    if let Some(old) = replaces {
        db.prepare_cached("DELETE FROM seats WHERE match_id = ?")?.execute([old])?;
        db.prepare_cached("DELETE FROM matches WHERE id = ?")?.execute([old])?;
    }
    let receipt = match &finished.participants[..] {
        // Ratings and high scores are public, and would tell of it.
        _ if is_private => Receipt::default(),
        _ if !finished.has_ratings => {
            let board = |is_team| Board::new(finished.game, &finished.options, is_team);
            let earned = finished.participants.iter().filter(|participant| participant.earned);
            let entries: Vec<_> =
                earned.map(|Participant { result, .. }| (result.name.clone(), result.score)).collect();
            if finished.is_team && !entries.is_empty() {
                rank(&db, &board(true), vec![team_entry(&finished.participants)], offline, match_id, now)?;
            }
            rank(&db, &board(false), entries, offline, match_id, now)?;
            Receipt { high_scores: read::board(&db, &board(false), offline)?, ..Receipt::default() }
        }
        [one @ Participant { player: Some(a), .. }, other @ Participant { player: Some(b), .. }]
            if !offline && finished.is_rated =>
        {
            rate(&db, finished.game, match_id, [(*a, one), (*b, other)])?
        }
        _ => Receipt::default(),
    };
    db.commit().map(|()| (match_id, receipt))
}

/// Named after as much of each person as there is room for.
fn team_entry(team: &[Participant]) -> (Name, i32) {
    let bots = team.iter().any(|member| member.result.bot).then_some("bots");
    let joined = |letters| {
        let people = team.iter().filter(|member| !member.result.bot);
        let names = people.map(|member| member.result.name.as_str().chars().take(letters).collect());
        names.chain(bots.map(String::from)).collect::<Vec<String>>().join("+")
    };
    let fitting = (1..16).rev().find_map(|letters| joined(letters).parse().ok());
    let score = team.iter().map(|member| member.result.score).fold(0, i32::saturating_add);
    (fitting.unwrap_or_else(|| joined(1).into()), score)
}

fn rank(
    db: &Connection,
    board: &Board,
    mut entries: Vec<(Name, i32)>,
    offline: bool,
    match_id: i64,
    now: i64,
) -> Result<()> {
    entries.retain(|&(_, score)| score > 0);
    if entries.is_empty() {
        return Ok(());
    }
    let sql = "INSERT INTO boards (offline, game, options, last_match) VALUES (?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET last_match = excluded.last_match RETURNING id";
    let key = params![offline, board.game, read::spell(&board.options), match_id];
    let board: i64 = db.query_row(sql, key, |row| row.get(0))?;
    for (name, score) in entries {
        let sql = "INSERT INTO high_scores (board, name, score, finished_at) VALUES (?, ?, ?, ?)";
        db.execute(sql, params![board, name.as_str(), score, now])?;
    }
    let trim = "DELETE FROM high_scores WHERE id IN
                (SELECT id FROM high_scores WHERE board = ? ORDER BY score DESC, id LIMIT -1 OFFSET ?)";
    db.execute(trim, params![board, HIGH_SCORES_KEPT]).map(drop)
}

fn rate(
    db: &Connection,
    game: &str,
    match_id: i64,
    mut pair: [(PlayerId, &Participant); 2],
) -> Result<Receipt> {
    let [(one, first), (other, second)] = pair;
    let rating_of = |player: PlayerId| {
        let sql = format!("{} WHERE game = ? AND player = ?", read::RATINGS);
        db.query_row(&sql, params![game, player.0], read::rating).optional()
    };
    let before = |player| rating_of(player).map(|known| known.map_or(FIRST_RATING, |known| known.rating));
    let expected = 1.0 / (1.0 + 10f64.powf(f64::from(before(other)? - before(one)?) / 400.0));
    let actual = (1.0 + f64::from(first.result.won) - f64::from(second.result.won)) / 2.0;
    let change = (MAX_CHANGE * (actual - expected)).round() as i32;

    let mut ratings = Vec::new();
    for (player, participant, rival, change) in
        [(one, first, second, change), (other, second, first, -change)]
    {
        let sql = "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4 + ?5, ?5, ?6, ?7) ON CONFLICT DO UPDATE
                   SET name = ?3, rating = rating + ?5, change = ?5, won = won + ?6, lost = lost + ?7";
        let name = participant.result.name.as_str();
        db.execute(
            sql,
            params![game, player.0, name, FIRST_RATING, change, participant.result.won, rival.result.won],
        )?;
        ratings.extend(rating_of(player)?);
    }
    tiny_sort::stable::sort_by_key(&mut pair, |(player, _)| *player);
    let [(one, first), (other, second)] = pair;
    let sql = "INSERT INTO rivalries VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE
               SET one_wins = one_wins + ?4, other_wins = other_wins + ?5, last_match = ?6";
    db.execute(sql, params![game, one.0, other.0, first.result.won, second.result.won, match_id])?;
    let sql = format!("{} WHERE (r.game, one, other) = (?, ?, ?)", read::RIVALRIES);
    let head_to_head = db.query_row(&sql, params![game, one.0, other.0], read::rivalry).optional()?;
    Ok(Receipt { high_scores: Vec::new(), ratings, head_to_head })
}
