//! One address that behaves as the worst on a public server do, beside the honest clients and in their rooms.

mod greedy;
mod rascal;
mod rude;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use arcade_protocol::RoomCode;
use tokio::sync::oneshot;
use tokio::task::LocalSet;
use tokio::time::{sleep, timeout};

use self::rascal::Rascal;
use super::subject::Subject;

/// No visit lasts longer. It is enough for a client that does not read to fill every buffer.
const LONGEST_VISIT: Duration = Duration::from_secs(90);
const BETWEEN_VISITS: Duration = Duration::from_millis(250);

type Visits = BTreeMap<&'static str, u64>;

/// A habit, with its name and how many have it.
pub(super) type Crowd = (&'static str, Habit, u32);

#[derive(Clone, Copy)]
pub(super) enum Habit {
    Vanish,
    Junk,
    Flood,
    Stall,
    Deaf,
    Skip,
    Refill,
    Bots,
    Rename,
    Stare,
    Leave,
    Shout,
    Hoard,
    Fetch,
    Redial,
    HugeWindow,
    Resize,
}

/// Together they come just under the connections that one address may have.
pub(super) const HABITS: [Crowd; 17] = [
    ("vanish", Habit::Vanish, 2),
    ("junk", Habit::Junk, 2),
    ("flood", Habit::Flood, 2),
    ("stall", Habit::Stall, 2),
    ("deaf", Habit::Deaf, 2),
    ("skip", Habit::Skip, 8),
    ("refill", Habit::Refill, 2),
    ("bots", Habit::Bots, 4),
    ("rename", Habit::Rename, 16),
    ("stare", Habit::Stare, 4),
    ("leave", Habit::Leave, 16),
    ("shout", Habit::Shout, 12),
    ("hoard", Habit::Hoard, 2),
    ("fetch", Habit::Fetch, 6),
    ("redial", Habit::Redial, 2),
    ("huge_window", Habit::HugeWindow, 40),
    ("resize", Habit::Resize, 1),
];

/// They have a thread of their own, so that the honest clients' reading is not what they slow.
pub(super) struct Unruly {
    stop: oneshot::Sender<()>,
    visits: oneshot::Receiver<Visits>,
}

impl Unruly {
    /// They come back again and again, until they are called off. Their SSH guests watch `stage`.
    pub(super) fn let_loose(
        crowds: Vec<Crowd>,
        subject: Arc<Subject>,
        rooms: Vec<RoomCode>,
        stage: RoomCode,
    ) -> anyhow::Result<Self> {
        let ((stop, stopped), (report, visits)) = (oneshot::channel(), oneshot::channel());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        std::thread::Builder::new().name("unruly".into()).spawn(move || {
            let (clients, visits) = (LocalSet::new(), Rc::new(RefCell::new(Visits::new())));
            let habits =
                crowds.into_iter().flat_map(|(name, habit, count)| (0..count).map(move |_| (name, habit)));
            for (seed, (name, habit)) in (0..).zip(habits) {
                let rascal = Rascal::new(subject.clone(), rooms.clone(), stage, seed);
                clients.spawn_local(haunt(rascal, name, habit, visits.clone()));
            }
            let _ = clients.block_on(&runtime, stopped);
            drop((clients, runtime, subject));
            let _ = report.send(visits.take());
        })?;
        Ok(Self { stop, visits })
    }

    /// Returns how many visits of each habit were completed.
    pub(super) async fn call_off(self) -> anyhow::Result<Visits> {
        drop(self.stop);
        self.visits.await.context("the unruly clients failed")
    }
}

/// Stalling is no work, and SSH windows are drawn on another thread, which is timed and not priced.
pub(super) fn each_priced_habit(count: u32) -> impl Iterator<Item = Crowd> {
    let is_priced =
        |(_, habit, _): &Crowd| !matches!(habit, Habit::Stall | Habit::HugeWindow | Habit::Resize);
    HABITS.into_iter().filter(is_priced).map(move |(name, habit, _)| (name, habit, count))
}

async fn haunt(mut rascal: Rascal, name: &'static str, habit: Habit, visits: Rc<RefCell<Visits>>) {
    loop {
        let is_complete = matches!(timeout(LONGEST_VISIT, visit(&mut rascal, habit)).await, Ok(Ok(())));
        *visits.borrow_mut().entry(name).or_default() += u64::from(is_complete);
        if !is_complete || !matches!(habit, Habit::Hoard | Habit::Fetch | Habit::Redial) {
            sleep(BETWEEN_VISITS).await;
        }
    }
}

async fn visit(rascal: &mut Rascal, habit: Habit) -> anyhow::Result<()> {
    match habit {
        Habit::Vanish => rude::vanish(rascal).await,
        Habit::Junk => rude::send_junk(rascal).await,
        Habit::Flood => rude::flood(rascal).await,
        Habit::Stall => rude::stall(rascal).await,
        Habit::Deaf => rude::stop_reading(rascal).await,
        Habit::Skip => greedy::skip_and_abandon(rascal).await,
        Habit::Refill => greedy::refill(rascal).await,
        Habit::Bots => greedy::set_bots_playing(rascal).await,
        Habit::Rename => greedy::rename(rascal).await,
        Habit::Stare => greedy::stare(rascal).await,
        Habit::Leave => greedy::leave(rascal).await,
        Habit::Shout => greedy::shout(rascal).await,
        Habit::Hoard => greedy::hoard(rascal).await,
        Habit::Fetch => greedy::fetch(rascal).await,
        Habit::Redial => greedy::redial(rascal).await,
        Habit::HugeWindow => greedy::watch_over_ssh(rascal, false).await,
        Habit::Resize => greedy::watch_over_ssh(rascal, true).await,
    }
}
