//! Lasting records, in SQLite. Only the store's own threads ever wait for the disk.

mod database;
mod history;
mod read;
mod rooms;
#[cfg(test)]
mod tests;
mod write;

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::{Instant, SystemTime};

use arcade_protocol::evening::History;
use arcade_protocol::{Code, HighScore, Notice, Receipt, Saving, Scores};
use rusqlite::Connection;
use tokio::sync::oneshot;

pub use self::database::StoreError;
use self::database::{LOCK_WAIT, LOCKED};
use crate::errand::{Answer, Board, Errand, FinishedMatch, KeptRoom};
use crate::player::PlayerId;

const FILE_NAME: &str = "arcade.db";
const WAITING_WRITES: usize = 4096;
const WAITING_READS: usize = 1024;
/// Matches between bots alone can be had without end, so of those that it saves a server keeps only this many.
const BOT_MATCHES_KEPT: usize = 10;

/// Every record in the database in `folder`, offline and hosted alike, but for private matches. Creates and changes nothing.
pub fn read_scores(folder: &Path) -> Result<Scores, StoreError> {
    scores_at(&folder.join(FILE_NAME), true, None)
}

/// The same for players' pages and cups.
#[doc(hidden)]
pub fn read_history(folder: &Path) -> Result<History, StoreError> {
    history_at(&folder.join(FILE_NAME), true, None)
}

/// What the last server on `port` left. A database that cannot be read has none, and the writer says why.
pub(crate) fn kept_rooms(folder: &Path, port: u16) -> Vec<KeptRoom> {
    let db = database::open_newest_to_read(&folder.join(FILE_NAME)).ok().flatten();
    db.and_then(|db| rooms::kept(&db, port, seconds_since_1970()).ok()).unwrap_or_default()
}

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

/// A handle on the store's two threads. With one each, readers and writers never wait for one another.
#[derive(Clone)]
pub(crate) struct Store {
    writer: SyncSender<Job<Ledger>>,
    reader: SyncSender<Job<PathBuf>>,
    /// `None` offline.
    port: Option<u16>,
}

/// The writer's side of the database.
struct Ledger {
    path: PathBuf,
    /// Opened again after a failure, so that saving resumes once the cause is gone.
    db: Option<Connection>,
    /// What went wrong last time, which is logged once however often it recurs.
    trouble: Option<&'static str>,
    /// Those that were saved since the database was opened, oldest first.
    bot_matches: VecDeque<i64>,
}

impl Store {
    pub(crate) fn start(folder: &Path, port: Option<u16>) -> io::Result<Self> {
        let path = folder.join(FILE_NAME);
        let reader = spawn("scores", WAITING_READS, path.clone())?;
        let writer = spawn(
            "store",
            WAITING_WRITES,
            Ledger { path, db: None, trouble: None, bot_matches: VecDeque::new() },
        )?;
        // This also opens it early, so that the host hears of any trouble at once.
        let _ = writer
            .try_send(Box::new(|ledger| _ = ledger.with(|db| rooms::forget_old(db, seconds_since_1970()))));
        Ok(Self { writer, reader, port })
    }

    pub(crate) async fn run(&self, errand: Errand) -> Answer {
        match errand {
            Errand::Save { room, round, finished } => {
                let saving = self.save(finished).await.map_or_else(Saving::Failed, Saving::Saved);
                Answer::Saved { room, round, saving }
            }
            Errand::Scores(link, player) => Answer::Scores { link, scores: self.scores(Some(player)).await },
            Errand::Record { link, round, board } => {
                Answer::Record { link, round, best: self.best(board).await }
            }
            Errand::History(link, player) => {
                let offline = self.port.is_none();
                let read = move |path: &mut PathBuf| {
                    history_at(path, offline, Some(player)).map_err(|error| error.cause())
                };
                Answer::History { link, history: ask(&self.reader, read).await }
            }
            Errand::SaveCup { cup, is_private } => {
                // Its last match is saved next, and tells the room if that cannot be done.
                let _ = self
                    .write(move |ledger, now| ledger.with(|db| history::add_cup(db, &cup, is_private, now)))
                    .await;
                Answer::Nothing
            }
            Errand::KeepRooms(changes) => {
                let (codes, port) = (changes.iter().map(|(code, _)| *code).collect(), self.port.unwrap_or(0));
                let kept = self
                    .write(move |ledger, now| ledger.with(|db| rooms::keep(db, port, &changes, now)))
                    .await;
                Answer::KeptRooms { failed: if kept.is_ok() { Vec::new() } else { codes } }
            }
        }
    }

    /// An offline store shows everything. A server shows only what was played on it in public, and the
    /// private matches of whoever asks.
    pub(crate) async fn scores(&self, asker: Option<PlayerId>) -> Result<Scores, Notice> {
        let offline = self.port.is_none();
        ask(&self.reader, move |path| scores_at(path, offline, asker).map_err(|error| error.cause())).await
    }

    /// A database that cannot be read has no record. Saving the match will say why.
    async fn best(&self, board: Board) -> Option<HighScore> {
        let offline = self.port.is_none();
        let read = move |path: &mut PathBuf| {
            let db = database::open_to_read(path).ok().flatten();
            Ok(db.and_then(|db| read::board(&db, &board, offline).ok()?.into_iter().next()))
        };
        ask(&self.reader, read).await.ok().flatten()
    }

    /// Waits for every result so far, and closes the database, which folds its log into the one file.
    pub(crate) async fn drain(&self) {
        let _ = ask(&self.writer, |ledger| Ok(ledger.db.take().map(drop))).await;
    }

    async fn save(&self, finished: FinishedMatch) -> Result<Receipt, Notice> {
        let offline = self.port.is_none();
        self.write(move |ledger, now| ledger.save(&finished, offline, now)).await
    }

    async fn write<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Ledger, i64) -> Result<T, &'static str> + Send + 'static,
    ) -> Result<T, Notice> {
        let (now, asked) = (seconds_since_1970(), Instant::now());
        let write = move |ledger: &mut Ledger| match ledger.trouble {
            // It has sat out the lock in the queue. Waiting again would add up over everything behind it.
            Some(LOCKED) if asked.elapsed() >= LOCK_WAIT => Err(LOCKED),
            _ => work(ledger, now),
        };
        ask(&self.writer, write).await
    }
}

impl Ledger {
    fn save(&mut self, finished: &FinishedMatch, offline: bool, now: i64) -> Result<Receipt, &'static str> {
        if self.db.is_none() {
            self.bot_matches.clear();
        }
        let is_bots = !offline && finished.participants.iter().all(|participant| participant.result.bot);
        let replaces = self
            .bot_matches
            .front()
            .copied()
            .filter(|_| is_bots && self.bot_matches.len() >= BOT_MATCHES_KEPT);
        let (id, receipt) = self.with(|db| write::save(db, finished, offline, now, replaces))?;
        self.bot_matches.retain(|&kept| Some(kept) != replaces);
        self.bot_matches.extend(is_bots.then_some(id));
        Ok(receipt)
    }

    fn with<T>(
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

fn scores_at(path: &Path, with_offline: bool, asker: Option<PlayerId>) -> Result<Scores, StoreError> {
    match database::open_to_read(path)? {
        Some(mut db) => {
            let at_one_moment = db.transaction().and_then(|db| read::scores(&db, with_offline, asker));
            at_one_moment.map_err(|error| StoreError::new(path, error))
        }
        None => Ok(Scores::default()),
    }
}

fn history_at(path: &Path, with_offline: bool, asker: Option<PlayerId>) -> Result<History, StoreError> {
    let Some(mut db) = database::open_newest_to_read(path)? else { return Ok(History::default()) };
    let at_one_moment = db.transaction().and_then(|db| history::history(&db, with_offline, asker));
    at_one_moment.map_err(|error| StoreError::new(path, error))
}

pub(crate) fn seconds_since_1970() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64)
}

fn spawn<S: Send + 'static>(name: &str, waiting: usize, mut state: S) -> io::Result<SyncSender<Job<S>>> {
    let (jobs, queue) = sync_channel::<Job<S>>(waiting);
    std::thread::Builder::new()
        .name(name.into())
        .spawn(move || queue.into_iter().for_each(|job| job(&mut state)))?;
    Ok(jobs)
}

async fn ask<S, T: Send + 'static>(
    thread: &SyncSender<Job<S>>,
    work: impl FnOnce(&mut S) -> Result<T, &'static str> + Send + 'static,
) -> Result<T, Notice> {
    let (reply, answer) = oneshot::channel();
    let queued = thread.try_send(Box::new(move |state| drop(reply.send(work(state)))));
    let done = if queued.is_ok() { answer.await.ok() } else { None };
    done.unwrap_or(Err("other")).map_err(|cause| Code::ScoresUnavailable.with("cause", cause))
}
