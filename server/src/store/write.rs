//! Recording a finished match, and everything that follows from it.

use arcade_protocol::evening::Filed;
use arcade_protocol::{Name, PastMatch, Receipt};
use rusqlite::{Connection, OptionalExtension, Result, params};

use super::errand::{Board, FinishedMatch, Participant, Saved};
use super::{history, read, seasons};
use crate::identity::PlayerId;

const HIGH_SCORES_KEPT: u32 = 10;
const FIRST_RATING: i32 = 1000;
/// Elo's K: the most that one match can move a rating.
const MAX_CHANGE: f64 = 32.0;

pub(super) fn save(db: &Connection, finished: &FinishedMatch, offline: bool, now: i64) -> Result<Saved> {
    let FinishedMatch { game, options, participants, .. } = finished;
    let sql = "INSERT INTO matches (offline, game, options, finished_at) VALUES (?, ?, ?, ?)";
    let private = finished.is_private && !offline;
    let setting = if private { read::PRIVATE } else { offline.into() };
    let id = db.prepare_cached(sql)?.insert(params![setting, game, read::spell(options), now])?;
    for (seat, Participant { result, player, .. }) in (0..).zip(participants) {
        let player = player.map(|player| player.0);
        let row = params![
            id,
            seat,
            player,
            result.name.as_str(),
            result.score,
            result.bot,
            result.won,
            result.left
        ];
        db.prepare_cached("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?.execute(row)?;
        if player.is_some() && !offline {
            db.prepare_cached("REPLACE INTO played VALUES (?, ?)")?.execute(params![player, id])?;
        }
    }
    if !private {
        history::add_match(db, finished, offline, id)?;
    }
    let receipt = match &participants[..] {
        // Ratings and high scores are public, and would tell of it.
        _ if private => Receipt::default(),
        _ if !finished.has_ratings => add_high_scores(db, finished, offline, id, now)?,
        [one @ Participant { player: Some(a), .. }, other @ Participant { player: Some(b), .. }]
            if !offline && finished.is_rated =>
        {
            rate(db, game, id, [(*a, one), (*b, other)])?
        }
        _ => Receipt::default(),
    };
    let players = participants.iter().map(|participant| participant.result.clone()).collect();
    let record = PastMatch { game: (*game).to_owned(), options: options.clone(), finished_at: now, players };
    let cup = finished.cup.as_ref().map(|cup| history::add_cup(db, cup, offline, now)).transpose()?;
    let champion = if cup.is_some() { seasons::champion(db)? } else { None };
    Ok(Saved { finished: finished.clone(), receipt, record: Filed { id, private, record }, cup, champion })
}

/// For a match that no other record refers to.
pub(super) fn delete(db: &Connection, match_id: i64) -> Result<()> {
    db.prepare_cached("DELETE FROM seats WHERE match_id = ?")?.execute([match_id])?;
    db.prepare_cached("DELETE FROM matches WHERE id = ?")?.execute([match_id]).map(drop)
}

fn add_high_scores(
    db: &Connection,
    finished: &FinishedMatch,
    offline: bool,
    match_id: i64,
    now: i64,
) -> Result<Receipt> {
    let (team, board) = (&finished.participants, || Board::new(finished.game, &finished.options));
    let earned = || team.iter().filter(|member| member.earned).map(|member| &member.result);
    if finished.is_team && earned().next().is_some() {
        let has_program = team.iter().any(|member| member.result.bot && member.player.is_some());
        rank(
            db,
            &board().of_teams(true).of_programs(has_program),
            vec![team_entry(team)],
            offline,
            match_id,
            now,
        )?;
    }
    for is_program in [true, false] {
        let entries =
            earned().filter(|it| it.bot == is_program).map(|it| (it.name.clone(), it.score)).collect();
        rank(db, &board().of_programs(is_program), entries, offline, match_id, now)?;
    }
    Ok(Receipt { high_scores: read::board(db, &board(), offline)?, ..Receipt::default() })
}

/// Named after as much of each person as there is room for.
fn team_entry(team: &[Participant]) -> (Name, i32) {
    let is_named =
        |member: &Participant| !member.result.left && (!member.result.bot || member.player.is_some());
    let bots = (!team.iter().all(is_named)).then_some("bots");
    let joined = |letters| {
        let people = team.iter().filter(|member| is_named(member));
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
    pair.sort_by_key(|(player, _)| *player);
    let [(one, first), (other, second)] = pair;
    let sql = "INSERT INTO rivalries VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE
               SET one_wins = one_wins + ?4, other_wins = other_wins + ?5, last_match = ?6";
    db.execute(sql, params![game, one.0, other.0, first.result.won, second.result.won, match_id])?;
    let sql = format!("{} WHERE (r.game, one, other) = (?, ?, ?)", read::RIVALRIES);
    let head_to_head = db.query_row(&sql, params![game, one.0, other.0], read::rivalry).optional()?;
    Ok(Receipt { high_scores: Vec::new(), ratings, head_to_head })
}
