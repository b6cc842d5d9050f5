//! What one address may do and hold, counted across all its connections, tokens and names.

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::{Code, Notice, pooled};

use crate::Limits;
use crate::allowance::{Allowance, Rate};
use crate::player::PlayerId;

/// Wrong ones, at each kind of secret.
const GUESSES: Rate = Rate { burst: 10, interval: Duration::from_secs(6) };
const KNOCKS: Rate = Rate { burst: 3, interval: Duration::from_secs(30) };
/// However low the limits are set, this many people behind one address can each have a room and a held place.
const HOUSEHOLD: u32 = 16;
/// How many people's chat an address has.
const CHATTERS: u32 = 10;
const CHAT_BURST: u32 = 8;
/// Ten friends who finish a match every few seconds last an evening on the burst.
const RESULTS: Rate = Rate { burst: 2000, interval: Duration::from_secs(30) };
/// Lines in the log about one address, and about all of them.
const LOG_LINES: Rate = Rate { burst: 500, interval: Duration::from_secs(10) };
const ALL_LOG_LINES: Rate = Rate { burst: 20_000, interval: Duration::from_millis(500) };

pub(super) struct Quotas {
    limits: Limits,
    by_address: HashMap<IpAddr, Quota>,
    log: Allowance,
    /// Since this was last taken.
    pub(super) lines_left_out: u64,
}

/// Each has guesses of its own, so that strangers cannot use up those of a guest at the same address.
#[derive(Clone, Copy)]
pub(super) enum Secret {
    Password,
    /// From someone who has been in before.
    PasswordAgain,
    /// A code, from outside the door.
    Invite,
    /// A code that is in no list, from inside.
    Room,
}

#[derive(Default)]
struct Quota {
    guesses: [Allowance; Secret::Room as usize + 1],
    knocks: Allowance,
    new_rooms: Allowance,
    chat: Allowance,
    results: Allowance,
    log: Allowance,
    /// What people who have gone had spent of their own chat. The next to arrive carry on from there.
    left_chats: Vec<Allowance>,
    /// Oldest first.
    held_places: VecDeque<PlayerId>,
    rooms: u32,
}

impl Quotas {
    pub(super) fn new(limits: Limits) -> Self {
        Self { limits, by_address: HashMap::new(), log: Allowance::default(), lines_left_out: 0 }
    }

    /// Once the guesses have run out even a right one is refused; otherwise guessing could simply go on.
    pub(super) fn guess(
        &mut self,
        now: Duration,
        address: IpAddr,
        at: Secret,
        right: bool,
    ) -> Result<bool, Notice> {
        let guesses = &mut self.of(address).guesses[at as usize];
        let allowed = if right { guesses.can_spend(1, GUESSES, now) } else { guesses.spend(1, GUESSES, now) };
        if allowed {
            Ok(right)
        } else {
            Err(Code::TooManyGuesses.with("seconds", GUESSES.interval.as_secs()))
        }
    }

    pub(super) fn allow_knock(&mut self, now: Duration, address: IpAddr) -> bool {
        self.of(address).knocks.spend(1, KNOCKS, now)
    }

    pub(super) fn allow_new_room(&mut self, now: Duration, address: IpAddr) -> Result<(), Notice> {
        let (most, rate, each_period) =
            (self.most_rooms(), self.rate_of_new_rooms(), self.limits.per_address);
        let quota = self.of(address);
        if quota.rooms >= most {
            Err(Code::TooManyRooms.with("limit", most))
        } else if !quota.new_rooms.spend(1, rate, now) {
            Err(Code::TooManyRooms.with("limit", each_period))
        } else {
            Ok(())
        }
    }

    fn rate_of_new_rooms(&self) -> Rate {
        Rate::new(self.limits.per_address, self.limits.per_address, Duration::from_secs(30))
    }

    /// How many rooms count against this address.
    pub(super) fn rooms(&mut self, address: IpAddr) -> &mut u32 {
        &mut self.of(address).rooms
    }

    /// Returns whoever has to give up theirs for it.
    pub(super) fn hold_place(&mut self, address: IpAddr, player: PlayerId) -> Option<PlayerId> {
        let most = self.limits.per_address.max(HOUSEHOLD) as usize;
        let held = &mut self.of(address).held_places;
        held.push_back(player);
        (held.len() > most).then(|| held.pop_front())?
    }

    /// If only its other rooms keep the address from a new one: those who have a place held from it, oldest first.
    pub(super) fn places_in_the_way(&mut self, now: Duration, address: IpAddr) -> Vec<PlayerId> {
        let (most, rate, quota) = (self.most_rooms(), self.rate_of_new_rooms(), self.of(address));
        if quota.rooms >= most && quota.new_rooms.can_spend(1, rate, now) {
            quota.held_places.iter().copied().collect()
        } else {
            Vec::new()
        }
    }

    pub(super) fn release_place(&mut self, address: IpAddr, player: PlayerId) {
        if let Some(Quota { held_places, .. }) = self.by_address.get_mut(&pooled(address)) {
            held_places.iter().position(|&held| held == player).and_then(|at| held_places.remove(at));
        }
    }

    /// For so many people together.
    pub(super) fn chat_rate(&self, people: u32) -> Rate {
        let limit = self.limits.chats_per_minute;
        Rate::new(CHAT_BURST.min(limit) * people, limit.saturating_mul(people), Duration::from_secs(60))
    }

    pub(super) fn allow_chat(&mut self, now: Duration, address: IpAddr) -> bool {
        let rate = self.chat_rate(CHATTERS * self.households());
        self.of(address).chat.spend(1, rate, now)
    }

    pub(super) fn has_been_quiet(&mut self, now: Duration, address: IpAddr) -> bool {
        self.of(address).chat.is_full(now)
    }

    pub(super) fn leave_chat(&mut self, address: IpAddr, spent: Allowance, now: Duration) {
        if !spent.is_full(now) {
            self.of(address).left_chats.push(spent);
        }
    }

    pub(super) fn inherit_chat(&mut self, address: IpAddr) -> Allowance {
        self.of(address).left_chats.pop().unwrap_or_default()
    }

    pub(super) fn allow_result(&mut self, now: Duration, address: IpAddr) -> bool {
        let times = self.households();
        let rate = Rate::new(RESULTS.burst * times, times, RESULTS.interval);
        self.of(address).results.spend(1, rate, now)
    }

    pub(super) fn allow_log(&mut self, now: Duration, address: IpAddr) -> bool {
        let allowed = self.log.can_spend(1, ALL_LOG_LINES, now)
            && self.of(address).log.spend(1, LOG_LINES, now)
            && self.log.spend(1, ALL_LOG_LINES, now);
        self.lines_left_out += u64::from(!allowed);
        allowed
    }

    pub(super) fn tidy(&mut self, now: Duration) {
        self.by_address.retain(|_, quota| {
            quota.left_chats.retain(|chat| !chat.is_full(now));
            let Quota { guesses, knocks, new_rooms, chat, results, log, left_chats, held_places, rooms } =
                quota;
            let has_spent = [knocks, new_rooms, chat, results, log]
                .into_iter()
                .chain(guesses)
                .any(|spent| !spent.is_full(now));
            has_spent || !left_chats.is_empty() || !held_places.is_empty() || *rooms > 0
        });
    }

    /// Never more than half of the server's, unless its host has said that one address is many people.
    fn most_rooms(&self) -> u32 {
        let Limits { per_address, rooms, .. } = self.limits;
        let is_raised = per_address > Limits::default().per_address;
        if is_raised { per_address } else { per_address.min(rooms / 2).max(HOUSEHOLD) }
    }

    /// How many usual addresses one stands for here.
    fn households(&self) -> u32 {
        self.limits.per_address.div_ceil(Limits::default().per_address).clamp(1, 1000)
    }

    fn of(&mut self, address: IpAddr) -> &mut Quota {
        self.by_address.entry(pooled(address)).or_default()
    }
}
