//! All the rooms: opening them, the one way into them, their ticks and their results.

use std::net::IpAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};

use arcade_net::Bucket;
use arcade_protocol::{Code, Dice, Notice, Options, RoomCode, RoomSummary, Rules, Saving, Seed};
use rustc_hash::FxHashMap;

use super::codes::Codes;
use super::keeping::Keeping;
use super::schedule::Schedule;
use crate::Config;
use crate::fairness::{Chore, DueTick, Payer, Quota};
use crate::identity::{Recipient, RoomId};
use crate::outbox::Outbox;
use crate::room::{Founding, Plan, Room, saved, view};
use crate::store::errand::{FinishedMatch, KeptRoom};

pub(super) struct Rooms {
    pub(super) codes: Codes,
    pub(super) schedule: Schedule,
    pub(super) keeping: Keeping,
    /// Whether any has been touched since the lobby's list was made.
    pub(super) has_changed: bool,
    pub(super) games: &'static [Rules],
    by_id: FxHashMap<RoomId, Room>,
    made: u64,
    limit: u32,
    every_tick: bool,
}

impl Rooms {
    pub(super) fn new(config: &Config, games: &'static [Rules], dice: &mut Dice) -> Self {
        Self {
            codes: Codes::new(config, dice),
            schedule: Schedule::default(),
            keeping: Keeping::new(config.needs_invite()),
            has_changed: true,
            games,
            by_id: FxHashMap::default(),
            made: 0,
            limit: config.limits.rooms,
            every_tick: config.every_tick,
        }
    }

    pub(super) fn get(&self, id: RoomId) -> Option<&Room> {
        self.by_id.get(&id)
    }

    pub(super) fn audience(&mut self, id: RoomId) -> Option<(&mut Bucket, impl Iterator<Item = Recipient>)> {
        self.by_id.get_mut(&id).map(Room::chat)
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = &Room> + Clone {
        self.by_id.values()
    }

    pub(super) fn public(&self) -> impl Iterator<Item = &Room> {
        self.iter().filter(|room| !room.is_private())
    }

    /// Oldest first.
    pub(super) fn summaries(&self) -> Vec<RoomSummary> {
        let mut rooms: Vec<_> = self.public().collect();
        rooms.sort_by_key(|room| room.id);
        rooms.into_iter().map(view::for_lobby).collect()
    }

    /// A panic in the game's reading of its options refuses this one request.
    pub(super) fn plan(&self, game: &str, options: &Options, out: &Outbox) -> Result<Plan, Notice> {
        let games = self.games;
        catch_unwind(|| Plan::new(games, game, options)).unwrap_or_else(|_| {
            tracing::error!("a bug kept a room from opening");
            out.metrics.panics.inc();
            Err(Code::RoomFailed.into())
        })
    }

    pub(super) fn open(
        &mut self,
        founding: Founding,
        dice: &mut Dice,
        out: &mut Outbox,
    ) -> Result<RoomId, Notice> {
        if self.by_id.len() >= self.limit as usize {
            return Err(Code::TooManyRooms.with("limit", self.limit));
        }
        out.fairness.quotas(founding.payer).allow_new_room()?;
        let (id, code) = (RoomId(self.made + 1), self.codes.unused(dice));
        if !founding.is_private && out.fairness.allow_log(founding.payer) {
            tracing::info!(room = id.0, game = founding.plan.rules.info.name, "room opened");
        }
        self.insert(Room::new(out.now(), id, code, founding, Seed(dice.bytes())), out);
        Ok(id)
    }

    /// Gives the room as it was kept, and its former code if that could not be used again. It is not yet one of ours.
    pub(super) fn read(
        &self,
        kept: &KeptRoom,
        dice: &mut Dice,
        out: &Outbox,
    ) -> Result<(Room, Option<RoomCode>), String> {
        let kept_code: RoomCode = kept.code.parse().map_err(|_| "that is not a code")?;
        // A code that everyone could read must not become a key, nor a key be shown to everyone.
        let is_other_door = kept.needs_invite == Some(!self.codes.are_keys);
        let code = if is_other_door { self.codes.unused(dice) } else { kept_code };
        let room = saved::restore(
            out.now(),
            (RoomId(self.made + 1), code),
            &kept.state,
            self.games,
            Seed(dice.bytes()),
        )?;
        Ok((room, is_other_door.then_some(kept_code)))
    }

    pub(super) fn insert(&mut self, room: Room, out: &mut Outbox) {
        *out.fairness.quotas(room.payer).rooms() += 1;
        self.made += 1;
        self.codes.rooms.insert(room.code, room.id);
        self.by_id.insert(room.id, room);
    }

    /// The only way to change a room. Whatever `act` does, the room's people are told and the books agree afterwards,
    /// and a panic ends this room alone.
    pub(super) fn visit<T>(
        &mut self,
        id: RoomId,
        out: &mut Outbox,
        act: impl FnOnce(&mut Room, &mut Outbox) -> T,
    ) -> Option<T> {
        let room = self.by_id.get_mut(&id)?;
        let (code, payer, round, interrupted) = (room.code, room.payer, room.live_round(), out.payer);
        let done = catch_unwind(AssertUnwindSafe(|| {
            let done = act(room, out);
            room.settle(out);
            done
        }));
        if done.is_err() {
            tracing::error!(room = id.0, "a bug ended this room");
            out.metrics.panics.inc();
            out.payer = interrupted;
            room.evacuate(out);
        }
        let (is_closed, finished) = (room.is_deserted(), room.evening.finished.take());
        self.has_changed = true;
        if std::mem::take(&mut room.is_unsaved) || is_closed {
            self.keeping.note_change(id);
        }
        if is_closed || room.code != code {
            self.codes.rooms.remove(&code);
            self.codes.rooms.extend((!is_closed).then_some((room.code, id)));
        }
        if is_closed || room.payer != payer {
            *out.fairness.quotas(payer).rooms() -= 1;
            *out.fairness.quotas(room.payer).rooms() += u32::from(!is_closed);
        }
        if is_closed {
            if !room.is_private() && out.fairness.allow_log(payer) {
                tracing::info!(room = id.0, "room closed");
            }
            self.by_id.remove(&id);
        } else if let Some(begun) = room.live_round().filter(|&now| Some(now) != round) {
            self.schedule.add_first(id, begun, out.now());
        }
        finished.into_iter().for_each(|finished| self.record(*finished, payer, out));
        done.ok()
    }

    /// A costly tick that its payer cannot afford becomes a chore, and is played when it `has_turn`.
    pub(super) fn tick(&mut self, due: DueTick, has_turn: bool, out: &mut Outbox) {
        let room = self.get(due.room).filter(|room| room.live_round() == Some(due.round));
        let Some((payer, is_costly)) = room.and_then(Room::next_tick) else { return };
        if is_costly && !has_turn && !out.fairness.has_credit(payer) {
            return out.put_off(payer, Chore::Tick(DueTick { was_put_off: true, ..due }));
        }
        // A room that is late for want of a share says nothing of how full the core is.
        if !due.was_put_off {
            out.metrics.tick_late.observe((out.now() - due.at).as_secs_f64());
        }
        let every_tick = self.every_tick;
        out.at_cost_of(Payer::Room(payer), |out| {
            self.visit(due.room, out, |room, out| room.tick(every_tick, out))
        });
        self.schedule.add_after(due, out.now());
    }

    pub(super) fn check_timers(&mut self, out: &mut Outbox) {
        for id in Vec::from_iter(self.iter().filter(|room| room.has_timers()).map(|room| room.id)) {
            self.visit_unasked(id, out, Room::check_timers);
        }
    }

    pub(super) fn tell_of_saving(&mut self, (id, round): (RoomId, u32), saving: Saving, out: &mut Outbox) {
        self.visit_unasked(id, out, |room, out| room.evening.hear_of_saving(round, saving, out));
    }

    /// Gives the host's lasting code to a public room that they have just made. A match that has it is not disturbed.
    pub(super) fn give_hosts_code(&mut self, id: RoomId, dice: &mut Dice, out: &mut Outbox) {
        let is_public = self.get(id).is_some_and(|room| !room.is_private());
        let Some(code) = self.codes.hosts().filter(|_| is_public && self.can_hosts_code_move()) else {
            return;
        };
        self.take_back_hosts_code(dice, out);
        if let Some(room) = self.by_id.get_mut(&id) {
            self.codes.rooms.remove(&std::mem::replace(&mut room.code, code));
            self.codes.rooms.insert(code, id);
        }
    }

    pub(super) fn can_hosts_code_move(&self) -> bool {
        !self.codes.hosts_holder().and_then(|holder| self.get(holder)).is_some_and(Room::is_live)
    }

    /// The room that has it, if any, gets another.
    pub(super) fn take_back_hosts_code(&mut self, dice: &mut Dice, out: &mut Outbox) {
        if let Some(holder) = self.codes.hosts_holder() {
            let other = self.codes.unused(dice);
            self.visit(holder, out, |room, out| room.set_code(other, out));
        }
    }

    pub(super) fn keep_if_due(&mut self, out: &mut Outbox) {
        self.keeping.write_if_due(&self.by_id, out);
    }

    /// Writes them all as they are, and nothing more of them afterwards.
    pub(super) fn close_all(&mut self, out: &mut Outbox) {
        self.by_id.keys().for_each(|&room| self.keeping.note_change(room));
        self.keeping.write(None, &self.by_id, out);
        self.by_id.clear();
    }

    fn visit_unasked(&mut self, id: RoomId, out: &mut Outbox, act: impl FnOnce(&mut Room, &mut Outbox)) {
        if let Some(payer) = self.get(id).map(|room| Payer::Room(room.payer)) {
            out.at_cost_of(payer, |out| self.visit(id, out, act));
        }
    }

    fn record(&mut self, finished: FinishedMatch, payer: IpAddr, out: &mut Outbox) {
        if !finished.is_private && out.fairness.allow_log(payer) {
            let results = || finished.participants.iter().map(|participant| &participant.result);
            let result: Vec<_> = results().map(|player| (player.name.as_str(), player.score)).collect();
            let forfeit: Vec<_> =
                results().filter(|player| player.left).map(|player| player.name.as_str()).collect();
            let forfeit = (!forfeit.is_empty()).then(|| tracing::field::debug(forfeit));
            tracing::info!(room = finished.room.0, game = finished.game, ?result, forfeit, "match finished");
        }
        if out.fairness.quotas(payer).allow(Quota::Result) {
            self.keeping.write(Some(finished), &self.by_id, out);
        } else {
            let unsaved = Saving::Failed(Code::ScoresUnavailable.with("cause", "too-many"));
            self.tell_of_saving((finished.room, finished.round), unsaved, out);
        }
    }
}
