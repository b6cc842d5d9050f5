//! What a server remembers of its door and its people, and forgetting them.

use arcade_protocol::evening::CupStanding;
use arcade_protocol::{Name, RoomCode};
use rusqlite::{Connection, OptionalExtension, Result, TransactionBehavior, params};

use super::errand::{Alias, Note};
use super::read::{all, name};
use super::seasons;
use crate::identity::{PlayerId, REMEMBERED_PEOPLE};

/// Stands in the records for someone who has been taken out of them.
const NOBODY: &str = "?";

pub(super) fn note(db: &Connection, note: &Note, now: i64) -> Result<()> {
    let trim = |table| {
        let sql = format!(
            "DELETE FROM {table} WHERE rowid IN (SELECT rowid FROM {table} ORDER BY rowid DESC LIMIT -1 OFFSET ?)"
        );
        db.execute(&sql, [REMEMBERED_PEOPLE as u32])
    };
    match note {
        Note::HostsCode { needs_invite, code } => {
            db.execute("REPLACE INTO hosts_codes VALUES (?, ?)", params![needs_invite, code.to_string()])
        }
        Note::Guest(player, name) => {
            db.execute("REPLACE INTO guests VALUES (?, ?)", params![player.0, name.as_str()])?;
            trim("guests")
        }
        Note::NoGuest(player) => db.execute("DELETE FROM guests WHERE player = ?", [player.0]),
        Note::Alias(player, Alias { login, name }) => {
            db.execute(
                "REPLACE INTO aliases VALUES (?, ?, ?)",
                params![player.0, login.as_str(), name.as_str()],
            )?;
            trim("aliases")
        }
        Note::SamePerson { earlier, now } => {
            let mut statements = include_str!("merge.sql").split(';');
            statements.try_fold(0, |_, sql| db.execute(sql, [earlier.0, now.0]))
        }
        Note::NewSeason => seasons::begin(db, now),
    }
    .map(drop)
}

pub(super) fn hosts_code(db: &Connection, needs_invite: bool) -> Result<Option<RoomCode>> {
    let sql = "SELECT code FROM hosts_codes WHERE needs_invite = ?";
    let code: Option<String> = db.query_row(sql, [needs_invite], |row| row.get(0)).optional()?;
    Ok(code.and_then(|code| code.parse().ok()))
}

pub(super) fn guests(db: &Connection) -> Result<Vec<(PlayerId, Name)>> {
    named(db, "SELECT player, name FROM guests ORDER BY rowid DESC LIMIT ?")
}

pub(super) fn regulars(db: &Connection) -> Result<Vec<(PlayerId, Name)>> {
    named(db, "SELECT player, name FROM players WHERE NOT offline ORDER BY last_match DESC LIMIT ?")
}

pub(super) fn aliases(db: &Connection) -> Result<Vec<(PlayerId, Alias)>> {
    all(db, "SELECT player, login, name FROM aliases ORDER BY rowid DESC", [], |row| {
        Ok((PlayerId(row.get(0)?), Alias { login: name(row, 1)?, name: name(row, 2)? }))
    })
}

pub(super) fn devices(db: &Connection) -> Result<Vec<(PlayerId, PlayerId)>> {
    all(db, "SELECT device, player FROM devices", [], |row| {
        Ok((PlayerId(row.get(0)?), PlayerId(row.get(1)?)))
    })
}

/// Takes `players` out of the scores, and whoever last played here as `called`. Only if that is nobody is it an earlier
/// name of someone's, since a name passes from one person to another. Returns them all.
pub(super) fn forget(db: &mut Connection, mut players: Vec<PlayerId>, called: &str) -> Result<Vec<PlayerId>> {
    let db = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let find = |sql| all(&db, sql, [called], |row| row.get(0).map(PlayerId));
    players.extend(find("SELECT player FROM players WHERE name = ? AND NOT offline")?);
    if players.is_empty() {
        players = find(
            "SELECT player FROM seats JOIN matches ON id = match_id
             WHERE name = ? AND player NOTNULL AND offline != 1 ORDER BY id DESC LIMIT 1",
        )?;
    }
    for player in &players {
        forget_scores(&db, *player)?;
        forget_cups(&db, *player)?;
    }
    db.commit().map(|()| players)
}

/// Their matches stay, with no name, since those are other people's too.
fn forget_scores(db: &Connection, PlayerId(player): PlayerId) -> Result<()> {
    let sql =
        "SELECT match_id, name, game, finished_at FROM seats JOIN matches ON id = match_id WHERE player = ?";
    let seats = all(db, sql, [player], |row| {
        Ok((row.get::<_, i64>(0)?, name(row, 1)?, row.get::<_, String>(2)?, row.get::<_, i64>(3)?))
    })?;
    for (match_id, name, game, finished_at) in seats {
        let partner = name.with_suffix("+1");
        // A team's entry has a part of each member's name.
        let sql = "DELETE FROM high_scores WHERE finished_at = ?1 AND board IN
                   (SELECT id FROM boards WHERE game = ?2 AND (name IN (?3, ?4) OR options ->> 'team' NOTNULL))";
        db.prepare_cached(sql)?.execute(params![finished_at, game, name.as_str(), partner.as_str()])?;
        let sql =
            "UPDATE seats SET name = ?1, player = NULL WHERE match_id = ?2 AND (player = ?3 OR name = ?4)";
        db.prepare_cached(sql)?.execute(params![NOBODY, match_id, player, partner.as_str()])?;
    }
    db.execute("DELETE FROM boards WHERE id NOT IN (SELECT board FROM high_scores)", [])?;
    db.execute("DELETE FROM rivalries WHERE ? IN (one, other)", [player])?;
    db.execute("UPDATE seasons SET champion = NULL WHERE champion = ?", [player])?;
    let delete = |table| db.execute(&format!("DELETE FROM {table} WHERE player = ?"), [player]).map(drop);
    ["ratings", "players", "careers", "played", "aliases", "devices", "season_players"]
        .into_iter()
        .try_for_each(delete)
}

fn forget_cups(db: &Connection, PlayerId(player): PlayerId) -> Result<()> {
    let lines = all(db, "SELECT cup, standing FROM cup_entrants WHERE player = ?", [player], |row| {
        Ok((row.get::<_, i64>(0)?, serde_json::from_str::<CupStanding>(&row.get::<_, String>(1)?).ok()))
    })?;
    for (cup, standing) in lines {
        let partner = standing.map(|standing| standing.name.with_suffix("+1").to_string());
        let sql = "UPDATE cup_entrants SET player = NULL, standing = json_set(standing, '$.name', ?1)
                   WHERE cup = ?2 AND (player = ?3 OR standing ->> 'name' = ?4)";
        db.execute(sql, params![NOBODY, cup, player, partner])?;
    }
    Ok(())
}

fn named(db: &Connection, sql: &str) -> Result<Vec<(PlayerId, Name)>> {
    all(db, sql, [REMEMBERED_PEOPLE as u32], |row| Ok((PlayerId(row.get(0)?), name(row, 1)?)))
}
