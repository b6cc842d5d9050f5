//! The writer's side of the database.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;

use rusqlite::{Connection, TransactionBehavior};

use super::database::{self, LOCKED, StoreError};
use super::errand::{Changes, FinishedMatch, KeptRoom, Memory, Note, Saved};
use super::{people, rooms, seasons, write};

/// Matches between bots alone can be had without end, so of those that it saves a server keeps only this many.
const BOT_MATCHES_KEPT: usize = 10;
/// The results, and the notes, that may wait for a database that cannot be written.
const MAX_UNWRITTEN: usize = 10_000;

pub(super) struct Ledger {
    path: PathBuf,
    /// `None` offline.
    port: Option<u16>,
    /// Opened again after a failure, so that saving resumes once the cause is gone.
    db: Option<Connection>,
    /// What went wrong last time, which is logged once however often it recurs.
    pub(super) trouble: Option<&'static str>,
    /// Those that were saved since the database was opened, oldest first.
    bot_matches: VecDeque<i64>,
    unwritten: Unwritten,
}

/// What failed goes with whatever comes next. Otherwise a room could be saved with points that no record explains.
#[derive(Default)]
struct Unwritten {
    /// With the time at which each ended.
    results: Vec<(FinishedMatch, i64)>,
    rooms: BTreeMap<i64, Option<KeptRoom>>,
    notes: Vec<Note>,
}

impl Ledger {
    pub(super) fn new(path: PathBuf, port: Option<u16>) -> Self {
        Self {
            path,
            port,
            db: None,
            trouble: None,
            bot_matches: VecDeque::new(),
            unwritten: Unwritten::default(),
        }
    }

    /// A database that cannot be used remembers nothing, and the log says why.
    pub(super) fn recall(&mut self, needs_invite: bool, now: i64) -> Memory {
        let port = self.port.unwrap_or(0);
        let memory = self.with(|db| {
            Ok(Memory {
                rooms: rooms::kept(db, port, now)?,
                first_key: 0,
                hosts_code: people::hosts_code(db, needs_invite)?,
                guests: people::guests(db)?,
                regulars: people::regulars(db)?,
                aliases: people::aliases(db)?,
                devices: people::devices(db)?,
                champion: seasons::champion(db)?,
            })
        });
        // At random, so that no row is written over even if none could be read.
        Memory {
            first_key: arcade_net::random().map_or(now, i64::from_le_bytes),
            ..memory.unwrap_or_default()
        }
    }

    pub(super) fn add(&mut self, changes: Changes, now: i64) {
        let Unwritten { results, rooms, notes } = &mut self.unwritten;
        results.extend(changes.results.into_iter().map(|finished| (finished, now)));
        rooms.extend(changes.rooms);
        notes.extend(changes.notes);
        results.truncate(MAX_UNWRITTEN);
        notes.truncate(MAX_UNWRITTEN);
    }

    /// Writes all that has been added, or none of it.
    pub(super) fn commit(&mut self, now: i64) -> Result<Vec<Saved>, &'static str> {
        let mut bot_matches = if self.db.is_some() { self.bot_matches.clone() } else { VecDeque::new() };
        let (unwritten, port) = (std::mem::take(&mut self.unwritten), self.port);
        let saved = self.with(|db| unwritten.write(db, port, &mut bot_matches, now));
        match saved {
            Ok(_) => self.bot_matches = bot_matches,
            Err(_) => self.unwritten = unwritten,
        }
        saved
    }

    /// Gives what is unwritten a last chance. Closing the database folds its log into the one file.
    pub(super) fn close(&mut self, now: i64) {
        if !self.unwritten.results.is_empty() {
            let _ = self.commit(now);
        }
        self.db = None;
    }

    pub(super) fn with<T>(
        &mut self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, &'static str> {
        let done = self.db.take().map_or_else(|| database::open(&self.path), Ok).and_then(|mut db| {
            // A newer arcade that shares the folder may have migrated it since it was opened.
            database::inspect(&db, &self.path)?;
            let done = work(&mut db).map_err(|error| StoreError::new(&self.path, error));
            // Opening checks the whole file, which a lock is no reason for.
            self.db = Some(db).filter(|_| done.as_ref().err().is_none_or(|error| error.cause() == LOCKED));
            done
        });
        let before = std::mem::replace(&mut self.trouble, done.as_ref().err().map(StoreError::cause));
        done.map_err(|error| {
            if self.trouble != before {
                tracing::warn!("scores are not being saved: {error}");
            }
            error.cause()
        })
    }
}

impl Unwritten {
    fn write(
        &self,
        db: &mut Connection,
        port: Option<u16>,
        bot_matches: &mut VecDeque<i64>,
        now: i64,
    ) -> rusqlite::Result<Vec<Saved>> {
        let (db, mut all_saved) = (db.transaction_with_behavior(TransactionBehavior::Immediate)?, Vec::new());
        for (finished, at) in &self.results {
            let saved = all_saved.push_mut(write::save(&db, finished, port.is_none(), *at)?);
            if port.is_some() && finished.participants.iter().all(|it| it.result.bot && it.player.is_none()) {
                bot_matches.push_back(saved.record.id);
            }
        }
        let spare = bot_matches.len().saturating_sub(BOT_MATCHES_KEPT);
        bot_matches.drain(..spare).try_for_each(|old| write::delete(&db, old))?;
        for (&key, room) in &self.rooms {
            rooms::keep(&db, port.unwrap_or(0), key, room.as_ref(), now)?;
        }
        self.notes.iter().try_for_each(|note| people::note(&db, note, now))?;
        db.commit().map(|()| all_saved)
    }
}
