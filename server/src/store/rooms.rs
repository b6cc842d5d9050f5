//! The rooms that are open, for the next server on the same port.

use rusqlite::{Connection, Result, params};

use super::errand::KeptRoom;
use super::read::all;

/// In seconds. After this long the evening is over.
const KEPT_FOR: i64 = 6 * 3600;
/// A clock can be wrong, so a room is deleted only after this many servers have found it too old.
const SECOND_CHANCES: u32 = 20;

pub(super) fn keep(db: &Connection, port: u16, key: i64, room: Option<&KeptRoom>, now: i64) -> Result<()> {
    let Some(KeptRoom { code, needs_invite, state }) = room else {
        return db
            .prepare_cached("DELETE FROM rooms WHERE (port, key) = (?, ?)")?
            .execute(params![port, key])
            .map(drop);
    };
    // A clock that has gone back does not age the room.
    let sql = "INSERT INTO rooms VALUES (?1, ?2, ?3, ?4, ?5, 0, ?6) ON CONFLICT DO UPDATE
               SET code = ?3, needs_invite = ?4, saved_at = max(saved_at, ?5), passed_over = 0, state = ?6";
    db.prepare_cached(sql)?.execute(params![port, key, code, needs_invite, now, state]).map(drop)
}

pub(super) fn pass_over_old(db: &Connection, now: i64) -> Result<()> {
    db.execute("UPDATE rooms SET passed_over = passed_over + 1 WHERE saved_at < ?", [now - KEPT_FOR])?;
    db.execute("DELETE FROM rooms WHERE passed_over > ?", [SECOND_CHANCES]).map(drop)
}

/// Those that a clock running ahead has dated come last. Text that is not UTF-8 is for the hub to find damaged,
/// with the other rooms unharmed.
pub(super) fn kept(db: &Connection, port: u16, now: i64) -> Result<Vec<(i64, KeptRoom)>> {
    let sql = "SELECT key, code, needs_invite, state FROM rooms WHERE port = ?1 AND saved_at >= ?2
               ORDER BY saved_at > ?3, saved_at DESC, rowid DESC";
    all(db, sql, params![port, now - KEPT_FOR, now], |row| {
        let text = |column| -> Result<_> {
            Ok(String::from_utf8_lossy(row.get_ref(column)?.as_bytes().unwrap_or_default()).into_owned())
        };
        Ok((row.get(0)?, KeptRoom { code: text(1)?, needs_invite: row.get(2)?, state: text(3)? }))
    })
}
