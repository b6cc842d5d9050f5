//! Lasting records, in SQLite. Only the store's own threads ever wait for the disk.

pub(crate) mod errand;

mod database;
mod history;
mod ledger;
mod people;
mod read;
mod rooms;
mod seasons;
#[cfg(test)]
pub(crate) mod tests;
mod write;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::{Instant, SystemTime};

use arcade_protocol::evening::History;
use arcade_protocol::{Code, Notice, RoomCode, Scores, ServerMessage};
use rusqlite::Connection;
use tokio::sync::oneshot;

pub use self::database::StoreError;
use self::database::{LOCK_WAIT, LOCKED};
use self::errand::{Answer, Changes, Errand, Memory, Saved};
use self::ledger::Ledger;
use crate::identity::PlayerId;

const FILE_NAME: &str = "arcade.db";
const WAITING_WRITES: usize = 4096;
const WAITING_READS: usize = 1024;
/// The formats in which things were first stored.
const SCORES_SINCE: i64 = 1;
const CUPS_SINCE: i64 = 2;
const PEOPLE_SINCE: i64 = 3;

/// Every record in the database in `folder`, offline and hosted alike, but for private matches. Creates and changes nothing.
pub fn read_scores(folder: &Path) -> Result<Scores, StoreError> {
    read_at(&folder.join(FILE_NAME), SCORES_SINCE, |db| read::scores(db, true, None))
}

/// The same for players' pages and cups.
pub fn read_history(folder: &Path) -> Result<History, StoreError> {
    read_at(&folder.join(FILE_NAME), CUPS_SINCE, |db| history::history(db, true, None))
}

/// The code that lets someone in to the server that is hosted from `folder`, if there has been one.
pub fn read_code(folder: &Path) -> Option<RoomCode> {
    read_at(&folder.join(FILE_NAME), PEOPLE_SINCE, |db| people::hosts_code(db, true)).ok()?
}

type Job<S> = Box<dyn FnOnce(&mut S) + Send>;

/// A handle on the store's two threads. With one each, readers and writers never wait for one another.
#[derive(Clone)]
pub struct Store {
    writer: SyncSender<Job<Ledger>>,
    reader: SyncSender<Job<PathBuf>>,
    is_offline: bool,
}

impl Store {
    /// `port` is `None` offline.
    pub fn start(folder: &Path, port: Option<u16>) -> io::Result<Self> {
        let path = folder.join(FILE_NAME);
        let reader = spawn("scores", WAITING_READS, path.clone())?;
        let writer = spawn("store", WAITING_WRITES, Ledger::new(path, port))?;
        // Opened early, so that the host hears of any trouble at once.
        let _ = writer.try_send(Box::new(|ledger| _ = ledger.with(|_| Ok(()))));
        Ok(Self { writer, reader, is_offline: port.is_none() })
    }

    /// Waits for the disk, so it is for before the server starts.
    pub fn recall(&self, needs_invite: bool) -> Memory {
        let ((reply, answer), now) = (sync_channel(1), seconds_since_1970());
        let _ = self.writer.send(Box::new(move |ledger| {
            let _ = reply.send(ledger.recall(needs_invite, now));
            let _ = ledger.with(|db| rooms::pass_over_old(db, now));
        }));
        answer.recv().unwrap_or_default()
    }

    pub async fn run(&self, errand: Errand) -> Answer {
        let offline = self.is_offline;
        match errand {
            Errand::Keep(changes) => {
                let matches =
                    changes.results.iter().map(|finished| (finished.room, finished.round)).collect();
                self.keep(changes).await.map_or_else(|why| Answer::NotKept(why, matches), Answer::Kept)
            }
            Errand::Scores(link, player) => Answer::Reply(
                link,
                self.scores(Some(player)).await.map_or_else(ServerMessage::Refused, ServerMessage::Scores),
            ),
            Errand::Record { link, round, board } => {
                // A database that cannot be read has no record. Saving the match will say why.
                let best = self.read(SCORES_SINCE, move |db| read::board(db, &board, offline)).await;
                Answer::Reply(
                    link,
                    ServerMessage::Record { round, best: best.unwrap_or_default().into_iter().next() },
                )
            }
            Errand::History(link, player) => {
                let history =
                    self.read(CUPS_SINCE, move |db| history::history(db, offline, Some(player))).await;
                Answer::Reply(link, history.map_or_else(ServerMessage::Refused, ServerMessage::History))
            }
            Errand::Played(link, player) => {
                // A client asks for these by itself, so a failure is nothing to show its user.
                let played = self.read(PEOPLE_SINCE, move |db| history::played(db, player)).await;
                Answer::Reply(link, ServerMessage::Played(played.unwrap_or_default()))
            }
        }
    }

    /// An offline store shows everything. A server shows only what was played on it in public, and the
    /// private matches of whoever asks.
    pub(crate) async fn scores(&self, asker: Option<PlayerId>) -> Result<Scores, Notice> {
        let offline = self.is_offline;
        self.read(SCORES_SINCE, move |db| read::scores(db, offline, asker)).await
    }

    /// Takes `players` out of the scores, and whoever is `called` that in them. Returns them all.
    pub(crate) async fn forget(
        &self,
        players: Vec<PlayerId>,
        called: String,
    ) -> Result<Vec<PlayerId>, Notice> {
        ask(&self.writer, move |ledger| ledger.with(|db| people::forget(db, players, &called))).await
    }

    /// Waits for every result so far, and closes the database.
    pub async fn drain(&self) {
        let close = |ledger: &mut Ledger| {
            ledger.close(seconds_since_1970());
            Ok(())
        };
        let _ = ask(&self.writer, close).await;
    }

    async fn keep(&self, changes: Changes) -> Result<Vec<Saved>, Notice> {
        let (now, asked) = (seconds_since_1970(), Instant::now());
        let write = move |ledger: &mut Ledger| {
            ledger.add(changes, now);
            match ledger.trouble {
                // It has sat out the lock in the queue. Waiting again would add up over everything behind it.
                Some(LOCKED) if asked.elapsed() >= LOCK_WAIT => Err(LOCKED),
                _ => ledger.commit(now),
            }
        };
        ask(&self.writer, write).await
    }

    async fn read<T: Default + Send + 'static>(
        &self,
        since: i64,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Notice> {
        ask(&self.reader, move |path| read_at(path, since, query).map_err(|error| error.cause())).await
    }
}

/// Reads all of it at one moment. A file from before the format `since` has nothing of it.
fn read_at<T: Default>(
    path: &Path,
    since: i64,
    query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
) -> Result<T, StoreError> {
    let Some(mut db) = database::open_to_read(path, since)? else { return Ok(T::default()) };
    db.transaction().and_then(|db| query(&db)).map_err(|error| StoreError::new(path, error))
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
