//! Sharing the server out among the addresses that call it, from one table.
//!
//! Work is priced, never timed, so all of this runs on a virtual clock too. Ordinary play is paid from each
//! connection's small reserve and never waits. Everything else is paid from the address's share. Once that is spent
//! its work becomes chores, which wait for more, and which are done after the ticks, one address at a time.

mod chore;
mod quotas;
mod usage;
mod work;

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::time::Duration;

use arcade_net::{Bucket, Rate};
use arcade_protocol::{is_keyed, pooled};
use rustc_hash::FxHashMap;

pub(crate) use self::chore::{Chore, DueTick};
use self::quotas::Used;
pub(crate) use self::quotas::{Quota, Quotas, chat_rate};
use self::usage::Meter;
pub use self::usage::Usage;
pub(crate) use self::work::Work;
use crate::Limits;
use crate::identity::{LinkId, Recipient};

/// How far ahead of its share an address may get without waiting. Chores may go twice as far, so that
/// nothing that jumps the queue can starve them.
const BURST: Duration = Duration::from_millis(5);
/// An address's share while anyone else is connected.
const SHARE: Rate = Rate::of_core(250, BURST);
/// With nobody else it has more than the reference core can do, so that only the ticks come first.
const LONE_SHARE: Rate = Rate::of_core(4000, BURST);
/// For all together who are known only by a key.
const KEYED_SHARE: Rate = Rate::of_core(400, BURST);
/// More than playing or watching takes.
const RESERVE: Rate = Rate::of_core(1, Duration::from_micros(500));
/// Chores that have to wait do so at least this long, and are then done in a batch.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);
/// One word to a crowd of thousands costs more than this, and its speaker is not made to wait for all of it.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
/// About all addresses together.
const LOG_LINES: Rate = Rate::one_every(Duration::from_millis(500), 20_000);

#[derive(Clone, Copy)]
pub(crate) enum Payer {
    /// The work is only counted.
    Nobody,
    /// The share of an address that has asked for it.
    Asker(IpAddr),
    /// The share of the address that a room counts against, for what happens in it unasked.
    Room(IpAddr),
    /// For ordinary play: a connection's reserve, and once that is spent, its address's share.
    Connection(Recipient),
}

pub(crate) struct Fairness {
    pub(crate) now: Duration,
    /// By everyone, ever.
    pub(crate) work_done: Duration,
    /// Since this was last taken.
    pub(crate) lines_left_out: u64,
    limits: Limits,
    accounts: HashMap<IpAddr, Account>,
    reserves: FxHashMap<LinkId, Reserve>,
    /// How many accounts have a connection.
    connected: usize,
    /// The addresses that have chores, with the next to be served in front.
    turns: VecDeque<IpAddr>,
    log: Bucket,
    period_began: Duration,
}

#[derive(Default)]
struct Account {
    connections: u32,
    share: Bucket,
    chores: VecDeque<Chore>,
    meter: Meter,
    used: Used,
}

struct Reserve {
    address: IpAddr,
    bucket: Bucket,
    /// Not yet on the account's meter.
    unmetered: Duration,
}

impl Payer {
    pub(crate) fn address(self) -> Option<IpAddr> {
        match self {
            Self::Nobody => None,
            Self::Asker(address) | Self::Room(address) | Self::Connection(Recipient { address, .. }) => {
                Some(address)
            }
        }
    }
}

impl Fairness {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            now: Duration::ZERO,
            work_done: Duration::ZERO,
            lines_left_out: 0,
            limits,
            accounts: HashMap::new(),
            reserves: FxHashMap::default(),
            connected: 0,
            turns: VecDeque::new(),
            log: Bucket::default(),
            period_began: Duration::ZERO,
        }
    }

    pub(crate) fn connect(&mut self, Recipient { link, address, .. }: Recipient) {
        let account = self.account(address);
        account.connections += 1;
        self.connected += usize::from(account.connections == 1);
        // Half spent, so that coming back again and again earns little.
        let mut bucket = Bucket::default();
        bucket.add(RESERVE.burst / 2, RESERVE, self.now);
        self.reserves.insert(link, Reserve { address, bucket, unmetered: Duration::ZERO });
    }

    pub(crate) fn disconnect(&mut self, link: LinkId) {
        let Some(Reserve { address, unmetered, .. }) = self.reserves.remove(&link) else { return };
        let account = self.account(address);
        account.connections -= 1;
        account.meter.total.work += unmetered;
        self.connected -= usize::from(account.connections == 0);
    }

    /// All work is charged here.
    pub(crate) fn charge(&mut self, payer: Payer, work: Work) {
        let (now, price) = (self.now, work.price());
        let (nanos, done, bytes_to_others) = match work {
            Work::Imposing(bytes) => (price.as_nanos() as u64, Duration::ZERO, bytes),
            _ => (price.as_nanos() as u64, price, 0),
        };
        self.work_done += done;
        let is_paid = matches!(payer, Payer::Connection(of) if self.charge_reserve(of, price));
        let Some(address) = payer.address().filter(|_| !is_paid) else { return };
        for (owner, rate) in self.shares_of(address) {
            let share = &mut self.account(owner).share;
            share.add(nanos, rate, now);
            share.spill_past(LONGEST_WAIT, now);
        }
        let total = &mut self.account(address).meter.total;
        (total.work, total.bytes_to_others) = (total.work + done, total.bytes_to_others + bytes_to_others);
    }

    /// Whether work for this address may be done at once.
    pub(crate) fn has_credit(&self, address: IpAddr) -> bool {
        self.owes_more_until(address, 1) <= self.now
    }

    /// Whether one more input or snapshot may be.
    pub(crate) fn can_afford(&self, recipient: Recipient) -> bool {
        let write = Work::Writing(0).price().as_nanos() as u64;
        let covers = |reserve: &Reserve| reserve.bucket.has_room(write, RESERVE, self.now);
        self.reserves.get(&recipient.link).is_some_and(covers) || self.has_credit(recipient.address)
    }

    pub(crate) fn quotas(&mut self, address: IpAddr) -> Quotas<'_> {
        let (limits, now) = (self.limits, self.now);
        Quotas { used: &mut self.account(pooled(address)).used, limits, now }
    }

    /// Whether the log may have one more line about this address.
    pub(crate) fn allow_log(&mut self, address: IpAddr) -> bool {
        let allowed = self.log.has_room(1, LOG_LINES, self.now)
            && self.quotas(address).allow(Quota::LogLine)
            && self.log.try_add(1, LOG_LINES, self.now);
        self.lines_left_out += u64::from(!allowed);
        allowed
    }

    /// Says whether the address is past its share, as opposed to only letting the ticks go first.
    pub(crate) fn put_off(&mut self, address: IpAddr, chore: Chore) -> bool {
        let (now, is_slowed) = (self.now, self.connected > 1 && !self.has_credit(address));
        let account = self.account(address);
        if is_slowed {
            account.meter.note_slowed(now);
        }
        match chore {
            Chore::Listen { is_hello: true, .. } => account.chores.push_front(chore),
            _ => account.chores.push_back(chore),
        }
        if account.chores.len() == 1 {
            self.turns.push_back(address);
        }
        is_slowed
    }

    /// The next address in turn that can pay, and its first chore.
    pub(crate) fn next_chore(&mut self) -> Option<(IpAddr, Chore)> {
        let place = self.turns.iter().position(|&address| self.owes_more_until(address, 2) <= self.now)?;
        let address = self.turns.remove(place)?;
        let chores = &mut self.accounts.get_mut(&address)?.chores;
        self.turns.extend((chores.len() > 1).then_some(address));
        chores.pop_front().map(|chore| (address, chore))
    }

    pub(crate) fn chores_due(&self) -> Option<Duration> {
        let due = self.turns.iter().map(|&address| self.owes_more_until(address, 2)).min()?;
        Some(if due <= self.now { self.now } else { due.max(self.now + SHORTEST_WAIT) })
    }

    /// Busiest first.
    pub(crate) fn usage(&mut self) -> Vec<Usage> {
        self.read_meters();
        let busy =
            self.accounts.iter().filter(|(_, account)| account.connections > 0 || !account.meter.is_idle());
        let mut all: Vec<_> = busy
            .map(|(&address, account)| account.meter.usage(address, account.connections, self.now))
            .collect();
        all.sort_by(|a, b| b.core_pct.total_cmp(&a.core_pct).then(a.address.cmp(&b.address)));
        all
    }

    /// Every so often, moves the meters on and forgets the addresses that have gone.
    pub(crate) fn tidy(&mut self) {
        let now = self.now;
        if now < self.period_began + usage::PERIOD {
            return;
        }
        self.period_began = now;
        self.read_meters();
        self.accounts.retain(|_, Account { connections, share, chores, meter, used }| {
            meter.begin_period(now);
            used.tidy(now)
                || *connections > 0
                || !chores.is_empty()
                || !share.is_empty(now)
                || !meter.is_idle()
        });
    }

    #[cfg(test)]
    pub(crate) fn work_of(&mut self, address: IpAddr) -> Duration {
        self.read_meters();
        self.account(address).meter.total.work
    }

    /// Says whether the reserve took it. It also takes what the share cannot, and its connection then waits.
    fn charge_reserve(&mut self, of: Recipient, price: Duration) -> bool {
        let (now, nanos) = (self.now, price.as_nanos() as u64);
        let is_own =
            |reserve: &Reserve| reserve.bucket.has_room(nanos, RESERVE, now) || !self.has_credit(of.address);
        let is_own = self.reserves.get(&of.link).is_some_and(is_own);
        if let Some(reserve) = self.reserves.get_mut(&of.link).filter(|_| is_own) {
            reserve.bucket.add(nanos, RESERVE, now);
            reserve.unmetered += price;
        }
        is_own
    }

    /// The accounts that pay for an address, each with its rate.
    fn shares_of(&self, address: IpAddr) -> impl Iterator<Item = (IpAddr, Rate)> + use<> {
        let is_connected = self.accounts.get(&address).is_some_and(|account| account.connections > 0);
        let own = if self.connected == usize::from(is_connected) { LONE_SHARE } else { SHARE };
        [(address, own)].into_iter().chain(is_keyed(address).then(|| (pooled(address), KEYED_SHARE)))
    }

    /// Until when the address owes more than so many bursts.
    fn owes_more_until(&self, address: IpAddr, bursts: u64) -> Duration {
        let until = |(owner, rate): (IpAddr, Rate)| {
            Some(
                self.accounts.get(&owner)?.share.overflows_until(Rate { burst: rate.burst * bursts, ..rate }),
            )
        };
        self.shares_of(address).filter_map(until).max().unwrap_or_default()
    }

    fn read_meters(&mut self) {
        for reserve in self.reserves.values_mut() {
            if let Some(account) = self.accounts.get_mut(&reserve.address) {
                account.meter.total.work += std::mem::take(&mut reserve.unmetered);
            }
        }
    }

    fn account(&mut self, address: IpAddr) -> &mut Account {
        self.accounts
            .entry(address)
            .or_insert_with(|| Account { meter: Meter::new(self.now), ..Account::default() })
    }
}
