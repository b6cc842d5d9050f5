//! One address's share of the threads and the memory that draw guests' screens.

use std::collections::HashMap;
use std::future::poll_fn;
use std::net::IpAddr;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::task::ready;
use std::time::Duration;

use arcade_net::{Bucket, Rate};
use arcade_protocol::household;
use ratatui::layout::Size;
use tokio::sync::Semaphore;
use tokio::time::{Instant, sleep_until};

/// Ten guests in large windows take a third of a core.
const SHARE: Rate = Rate::of_core(600, Duration::from_millis(30));
const MOST_OWED: Duration = Duration::from_secs(2);
/// In all of an address's windows. A window that does not fit in what is left is drawn at the least size.
const CELLS: u32 = 5 * 400 * 120;
/// Its connections past a limit that are being told so.
const REFUSALS: usize = 8;
const LEAST_SIZE: Size = Size::new(80, 24);

#[derive(Default)]
pub(super) struct Shares(Mutex<HashMap<IpAddr, Weak<Mutex<Account>>>>);

#[derive(Clone)]
pub(super) struct Share(Arc<Mutex<Account>>);

struct Account {
    share: Bucket,
    opened: Instant,
    tasks: u32,
    cells: u32,
    refusals: Arc<Semaphore>,
}

/// The cells of one window. Dropping it gives them back.
pub(super) struct Cells {
    share: Share,
    count: u32,
}

struct Task(Share);

impl Shares {
    pub(super) fn of(&self, address: IpAddr) -> Share {
        let mut accounts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        accounts.retain(|_, account| account.strong_count() > 0);
        let known = accounts.entry(household(address)).or_default();
        let account = known.upgrade().unwrap_or_else(|| Arc::new(Mutex::new(Account::new(Instant::now()))));
        *known = Arc::downgrade(&account);
        Share(account)
    }
}

impl Share {
    /// Times each step of `work`, and holds the next one back while the address is past its share. A guest
    /// then gets fewer frames, and is read more slowly, whatever it is that they are making the server do.
    pub(super) async fn in_turns<T>(self, work: impl Future<Output = T>) -> T {
        self.account().tasks += 1;
        let (task, mut work, mut turn) = (Task(self), pin!(work), pin!(sleep_until(Instant::now())));
        let mut is_waiting = false;
        poll_fn(|cx| {
            if is_waiting {
                ready!(turn.as_mut().poll(cx));
            }
            let start = Instant::now();
            let step = work.as_mut().poll(cx);
            let next_turn = task.0.account().charge(start, start.elapsed());
            is_waiting = next_turn.map(|at| turn.as_mut().reset(at)).is_some();
            step
        })
        .await
    }

    pub(super) fn refusals(&self) -> Arc<Semaphore> {
        self.account().refusals.clone()
    }

    pub(super) fn cells(&self) -> Cells {
        Cells { share: self.clone(), count: 0 }
    }

    fn account(&self) -> MutexGuard<'_, Account> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Account {
    fn new(now: Instant) -> Self {
        Self {
            share: Bucket::default(),
            opened: now,
            tasks: 0,
            cells: 0,
            refusals: Arc::new(Semaphore::new(REFUSALS)),
        }
    }

    /// Returns when the task that took this long may go on, if not at once. That is after the steps before it
    /// have been paid for, or sooner if it takes less than an equal part of the share.
    fn charge(&mut self, start: Instant, took: Duration) -> Option<Instant> {
        let (now, nanos) = (start - self.opened, took.as_nanos() as u64);
        self.share.add(nanos, SHARE, now);
        self.share.spill_past(MOST_OWED, now);
        let owed = self.share.overflows_until(SHARE).checked_sub(now)?;
        Some(start + owed.min(SHARE.time_for(nanos) * self.tasks))
    }
}

impl Cells {
    /// The size at which to draw a window.
    pub(super) fn fit(&mut self, wanted: Size) -> Size {
        let area = |size: Size| u32::from(size.width) * u32::from(size.height);
        let mut account = self.share.account();
        let others = account.cells - self.count;
        let least = Size::new(wanted.width.min(LEAST_SIZE.width), wanted.height.min(LEAST_SIZE.height));
        let size = if others + area(wanted) <= CELLS { wanted } else { least };
        (account.cells, self.count) = (others + area(size), area(size));
        size
    }
}

impl Drop for Cells {
    fn drop(&mut self) {
        self.share.account().cells -= self.count;
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.account().tasks -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames a second of guests at one address, whose frames take so many microseconds each.
    fn frame_rates(costs: &[u64]) -> Vec<u32> {
        const SECONDS: u32 = 20;
        let start = Instant::now();
        let mut account = Account { tasks: costs.len() as u32, ..Account::new(start) };
        let mut guests = vec![(start, 0); costs.len()];
        loop {
            let (guest, &cost) = guests.iter_mut().zip(costs).min_by_key(|((next, _), _)| *next).unwrap();
            if guest.0 >= start + Duration::from_secs(SECONDS.into()) {
                return guests.iter().map(|(_, frames)| frames / SECONDS).collect();
            }
            let turn = account.charge(guest.0, Duration::from_micros(cost)).unwrap_or(start);
            *guest = (turn.max(guest.0 + arcade_protocol::TICK), guest.1 + 1);
        }
    }

    #[test]
    fn ten_friends_get_every_frame() {
        assert_eq!(frame_rates(&[800; 10]), [60; 10]);
    }

    #[test]
    fn forty_huge_windows_share_what_one_address_has_and_a_small_one_among_them_plays_on() {
        let rates = frame_rates(&[vec![200], vec![3000; 40]].concat());
        let huge = &rates[1..];
        assert!(rates[0] == 60 && huge.iter().all(|rate| (4..=5).contains(rate)), "{rates:?}");
    }

    #[test]
    fn windows_past_an_addresses_cells_are_drawn_small_until_some_are_given_back() {
        let (shares, huge) = (Shares::default(), Size::new(400, 120));
        let window = |address: &str| {
            let mut cells = shares.of(address.parse().unwrap()).cells();
            (cells.fit(huge), cells)
        };
        let mut first: Vec<_> = (1..=5).map(|host| window(&format!("2001:db8::{host}"))).collect();
        assert!(first.iter().all(|(size, _)| *size == huge));
        assert_eq!([window("2001:db8::6").0, window("192.0.2.1").0], [LEAST_SIZE, huge]);
        first.pop();
        assert_eq!(window("2001:db8::6").0, huge);
    }
}
