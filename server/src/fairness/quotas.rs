//! What one address may do and hold, counted across all its connections, tokens and names.

use std::collections::VecDeque;
use std::time::Duration;

use arcade_net::{Bucket, Rate};
use arcade_protocol::{Code, Notice};

use crate::Limits;
use crate::identity::PlayerId;

const GUESSES: Rate = Rate::one_every(Duration::from_secs(6), 10);
/// However low the limits are set, this many people behind one address can each have a room and a held place.
const HOUSEHOLD: u32 = 16;
/// How many people's chat an address has.
const CHATTERS: u64 = 10;
const CHAT_BURST: u64 = 8;

/// Each secret has wrong guesses of its own, so that strangers cannot use up those of a guest at the same address.
#[derive(Clone, Copy)]
pub(crate) enum Quota {
    Password,
    /// From someone who has been in before.
    PasswordAgain,
    /// A code, from outside the door.
    Invite,
    /// A code that is in no list, from inside.
    RoomCode,
    Knock,
    NewRoom,
    Chat,
    Result,
    LogLine,
}

/// One address's, at one moment.
pub(crate) struct Quotas<'a> {
    pub(super) used: &'a mut Used,
    pub(super) limits: Limits,
    pub(super) now: Duration,
}

#[derive(Default)]
pub(super) struct Used {
    buckets: [Bucket; Quota::LogLine as usize + 1],
    /// What people who have gone had spent of their own chat. The next to arrive carry on from there.
    left_chats: Vec<Bucket>,
    /// Oldest first.
    held_places: VecDeque<PlayerId>,
    rooms: u32,
}

/// For so many people together.
pub(crate) fn chat_rate(limits: Limits, people: u64) -> Rate {
    let limit = u64::from(limits.chats_per_minute);
    Rate { burst: CHAT_BURST.min(limit) * people, count: limit * people, period: Duration::from_secs(60) }
}

impl<'a> Quotas<'a> {
    /// Uses one up, if there is one.
    pub(crate) fn allow(&mut self, quota: Quota) -> bool {
        let rate = self.rate(quota);
        self.used.buckets[quota as usize].try_add(1, rate, self.now)
    }

    pub(crate) fn is_untouched(&self, quota: Quota) -> bool {
        self.used.buckets[quota as usize].is_empty(self.now)
    }

    /// Once the guesses have run out even a right one is refused; otherwise guessing could simply go on.
    pub(crate) fn guess(&mut self, at: Quota, is_right: bool) -> Result<bool, Notice> {
        let is_allowed = if is_right { self.has_left(at) } else { self.allow(at) };
        if is_allowed {
            Ok(is_right)
        } else {
            Err(Code::TooManyGuesses.with("seconds", GUESSES.period.as_secs()))
        }
    }

    pub(crate) fn allow_new_room(&mut self) -> Result<(), Notice> {
        if self.used.rooms >= self.most_rooms() {
            Err(Code::TooManyRooms.with("limit", self.most_rooms()))
        } else if !self.allow(Quota::NewRoom) {
            Err(Code::TooManyRooms.with("limit", self.limits.per_address))
        } else {
            Ok(())
        }
    }

    /// How many rooms count against this address.
    pub(crate) fn rooms(self) -> &'a mut u32 {
        &mut self.used.rooms
    }

    /// Returns whoever has to give up theirs for it.
    pub(crate) fn hold_place(&mut self, player: PlayerId) -> Option<PlayerId> {
        let held = &mut self.used.held_places;
        held.push_back(player);
        (held.len() > self.limits.per_address.max(HOUSEHOLD) as usize).then(|| held.pop_front())?
    }

    pub(crate) fn release_place(&mut self, player: PlayerId) {
        self.used.held_places.retain(|&held| held != player);
    }

    /// If only its other rooms keep the address from a new one: those who have a place held from it, oldest first.
    pub(crate) fn places_in_the_way(&self) -> Vec<PlayerId> {
        let is_in_the_way = self.used.rooms >= self.most_rooms() && self.has_left(Quota::NewRoom);
        if is_in_the_way { self.used.held_places.iter().copied().collect() } else { Vec::new() }
    }

    pub(crate) fn leave_chat(&mut self, spent: Bucket) {
        self.used.left_chats.extend((!spent.is_empty(self.now)).then_some(spent));
    }

    pub(crate) fn inherit_chat(&mut self) -> Bucket {
        self.used.left_chats.pop().unwrap_or_default()
    }

    fn has_left(&self, quota: Quota) -> bool {
        self.used.buckets[quota as usize].has_room(1, self.rate(quota), self.now)
    }

    fn rate(&self, quota: Quota) -> Rate {
        let (per_address, half_minute) = (self.limits.per_address, Duration::from_secs(30));
        // How many usual addresses one stands for here.
        let households = u64::from(per_address.div_ceil(Limits::default().per_address).clamp(1, 1000));
        match quota {
            Quota::Password | Quota::PasswordAgain | Quota::Invite | Quota::RoomCode => GUESSES,
            Quota::Knock => Rate::one_every(half_minute, 3),
            Quota::NewRoom => {
                Rate { burst: per_address.into(), count: per_address.into(), period: half_minute }
            }
            Quota::Chat => chat_rate(self.limits, CHATTERS * households),
            // Ten friends who finish a match every few seconds last an evening on the burst.
            Quota::Result => Rate { burst: 2000 * households, count: households, period: half_minute },
            Quota::LogLine => Rate::one_every(Duration::from_secs(10), 500),
        }
    }

    /// Never more than half of the server's, unless its host has said that one address is many people.
    fn most_rooms(&self) -> u32 {
        let Limits { per_address, rooms, .. } = self.limits;
        let is_raised = per_address > Limits::default().per_address;
        if is_raised { per_address } else { per_address.min(rooms / 2).max(HOUSEHOLD) }
    }
}

impl Used {
    /// Says whether anything is still to be remembered.
    pub(super) fn tidy(&mut self, now: Duration) -> bool {
        self.left_chats.retain(|chat| !chat.is_empty(now));
        let has_spent = self.buckets.iter().chain(&self.left_chats).any(|bucket| !bucket.is_empty(now));
        has_spent || !self.held_places.is_empty() || self.rooms > 0
    }
}
