//! The rooms that are open, for the next server on the same port.

use arcade_protocol::RoomCode;
use rusqlite::{Connection, Result, TransactionBehavior, params};

use crate::errand::KeptRoom;

/// In seconds. After this long the evening is over.
const KEPT_FOR: i64 = 6 * 3600;

pub(super) fn keep(
    db: &mut Connection,
    port: u16,
    rooms: &[(RoomCode, Option<String>)],
    now: i64,
) -> Result<()> {
    let db = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for (code, state) in rooms {
        let code = code.to_string();
        match state {
            Some(state) => db
                .prepare_cached("REPLACE INTO rooms VALUES (?, ?, ?, ?)")?
                .execute(params![port, code, now, state])?,
            None => db
                .prepare_cached("DELETE FROM rooms WHERE (port, code) = (?, ?)")?
                .execute(params![port, code])?,
        };
    }
    db.commit()
}

pub(super) fn forget_old(db: &Connection, now: i64) -> Result<()> {
    db.execute("DELETE FROM rooms WHERE saved_at < ?", [now - KEPT_FOR]).map(drop)
}

/// Text that is not UTF-8 is for the hub to find damaged, with the other rooms unharmed.
pub(super) fn kept(db: &Connection, port: u16, now: i64) -> Result<Vec<KeptRoom>> {
    let mut query =
        db.prepare("SELECT code, state FROM rooms WHERE port = ? AND saved_at >= ? ORDER BY rowid DESC")?;
    let rooms = query.query_map(params![port, now - KEPT_FOR], |row| {
        let text = |column| {
            Ok(String::from_utf8_lossy(row.get_ref(column)?.as_bytes().unwrap_or_default()).into_owned())
        };
        text(0).and_then(|code| Ok(KeptRoom { code, state: text(1)? }))
    });
    rooms?.collect()
}
