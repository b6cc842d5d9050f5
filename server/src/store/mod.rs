//! Lasting records, in SQLite. Only the store's own thread ever waits for the disk.

mod database;
mod read;
#[cfg(test)]
mod tests;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::SystemTime;

use arcade_protocol::{Code, Notice, Options, PlayerResult, Receipt, RoomCode, Saving, Scores};
use rusqlite::Connection;
use tokio::sync::{Semaphore, oneshot};

pub use self::database::StoreError;
use crate::outbox::LinkId;
use crate::player::PlayerId;

const FILE_NAME: &str = "arcade.db";
const WAITING_JOBS: usize = 4096;
/// Readers get few of those places, so that no number of them can crowd out a result.
const WAITING_READERS: usize = 128;

/// Every record in the database in `folder`, offline and hosted alike. Creates and changes nothing.
pub fn read_scores(folder: &Path) -> Result<Scores, StoreError> {
    let path = folder.join(FILE_NAME);
    match database::open_to_read(&path)? {
        Some(db) => read::scores(&db, true).map_err(|error| StoreError::new(&path, error)),
        None => Ok(Scores::default()),
    }
}

/// What the hub wants of the store.
pub(crate) enum Errand {
    Save { room: RoomCode, round: u32, record: Record },
    Scores(LinkId),
}

pub(crate) enum Answer {
    Saved { room: RoomCode, round: u32, saving: Saving },
    Scores { link: LinkId, scores: Result<Scores, Notice> },
}

/// A finished match.
pub(crate) struct Record {
    pub(crate) game: &'static str,
    pub(crate) options: Options,
    pub(crate) has_ratings: bool,
    /// Whether a bot played at all, or a seat changed hands.
    pub(crate) had_stand_ins: bool,
    pub(crate) entries: Vec<Entry>,
}

pub(crate) struct Entry {
    pub(crate) result: PlayerResult,
    /// `None` for a bot, and for the second person at a keyboard.
    pub(crate) player: Option<PlayerId>,
    /// Whether the score is a person's own work, and may be a high score.
    pub(crate) earned: bool,
}

type Job = Box<dyn FnOnce(&mut Ledger) + Send>;

/// A handle on the store's thread.
#[derive(Clone)]
pub(crate) struct Store {
    jobs: SyncSender<Job>,
    readers: Arc<Semaphore>,
}

struct Ledger {
    path: PathBuf,
    offline: bool,
    /// Opened again after a failure, so that saving resumes once the cause is gone.
    db: Option<Connection>,
    /// The latest failure, which is logged once however often it recurs.
    trouble: Option<String>,
}

impl Store {
    pub(crate) fn start(folder: &Path, offline: bool) -> std::io::Result<Self> {
        let (jobs, queue) = sync_channel::<Job>(WAITING_JOBS);
        let mut ledger = Ledger { path: folder.join(FILE_NAME), offline, db: None, trouble: None };
        std::thread::Builder::new().name("store".into()).spawn(move || {
            // Opened early only so that the host hears of any trouble at once.
            let _ = ledger.with(|_| Ok(()));
            queue.into_iter().for_each(|job| job(&mut ledger));
        })?;
        Ok(Self { jobs, readers: Arc::new(Semaphore::new(WAITING_READERS)) })
    }

    pub(crate) async fn run(&self, errand: Errand) -> Answer {
        match errand {
            Errand::Save { room, round, record } => {
                let saving = self.save(record).await.map_or_else(Saving::Failed, Saving::Saved);
                Answer::Saved { room, round, saving }
            }
            Errand::Scores(link) => Answer::Scores { link, scores: self.scores().await },
        }
    }

    /// An offline store shows everything. A server shows only what was played on it.
    pub(crate) async fn scores(&self) -> Result<Scores, Notice> {
        let place = self.readers.clone().try_acquire_owned().map_err(|_| unavailable("locked"))?;
        // The place is kept until the reading is done, even if nobody waits for it any more.
        self.ask(move |db, offline| read::scores(db, offline).inspect(|_| drop(place))).await
    }

    /// Waits until everything asked before has been done.
    pub(crate) async fn drain(&self) {
        let _ = self.ask(|_, _| Ok(())).await;
    }

    async fn save(&self, record: Record) -> Result<Receipt, Notice> {
        let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64);
        self.ask(move |db, offline| write::save(db, &record, offline, now)).await
    }

    async fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection, bool) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Notice> {
        let (reply, answer) = oneshot::channel();
        let job = move |ledger: &mut Ledger| {
            let offline = ledger.offline;
            drop(reply.send(ledger.with(|db| work(db, offline))));
        };
        self.jobs.try_send(Box::new(job)).map_err(|_| unavailable("locked"))?;
        answer.await.map_err(|_| unavailable("other"))?.map_err(|error| unavailable(error.cause()))
    }
}

impl Ledger {
    fn with<T>(
        &mut self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        let done = self.db.take().map_or_else(|| database::open(&self.path), Ok).and_then(|mut db| {
            // A newer arcade that shares the folder may have migrated it since it was opened.
            database::inspect(&db, &self.path)?;
            let done = work(&mut db).map_err(|error| StoreError::new(&self.path, error));
            // Opening checks the whole file, which a lock is no reason for.
            self.db = Some(db).filter(|_| done.as_ref().err().is_none_or(|error| error.cause() == "locked"));
            done
        });
        let trouble = done.as_ref().err().map(StoreError::to_string);
        if let Some(trouble) = trouble.as_ref().filter(|_| trouble != self.trouble) {
            tracing::warn!("scores are not being saved: {trouble}");
        }
        self.trouble = trouble;
        done
    }
}

fn unavailable(cause: &str) -> Notice {
    Code::ScoresUnavailable.with("cause", cause)
}
