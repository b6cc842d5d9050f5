//! A room as the database keeps it, so that its evening outlives the server.

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::codec::Payload;
use arcade_protocol::{MatchResult, MemberId, Name, Options, Receipt, RoomCode, Rules, Saving, Seed};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::cup::Cup;
use super::evening::Evening;
use super::live::Live;
use super::members::{Members, SavedMembers};
use super::seating::{Occupant, Seating};
use super::tournament::Tournament;
use super::{Autostart, Founding, Plan, Room};
use crate::ids::RoomId;
use crate::player::PlayerId;

/// Past this many in the queue, people come back as newcomers.
const SAVED_QUEUE: usize = 64;

/// Its JSON is part of `arcade.db`'s format, with that of every type in it. What format 2 lacks has a default.
#[derive(Serialize, Deserialize)]
struct SavedRoom {
    first_game: String,
    game: String,
    options: Options,
    private: bool,
    payer: IpAddr,
    autostart: Autostart,
    round: u32,
    was_live: bool,
    members: SavedMembers,
    seats: Vec<Occupant>,
    queue: Vec<MemberId>,
    evening: Evening,
    tournament: Option<Tournament>,
    cup: Option<Cup>,
    result: Option<MatchResult>,
    is_result_private: bool,
    /// Format 2 had this in place of `left` in the result.
    #[serde(skip_serializing)]
    forfeit: Option<Name>,
    work: Option<Payload>,
}

impl Room {
    /// Says whether anything that `save` writes may have changed since this was last asked.
    pub(crate) fn take_unsaved(&mut self) -> bool {
        std::mem::take(&mut self.is_unsaved)
    }

    pub(crate) fn save(&self) -> String {
        let queue: Vec<_> = self.seating.queue().take(SAVED_QUEUE).collect();
        let kept = self.seating.seated().chain(queue.iter().copied()).chain(self.members.leader());
        let saved = SavedRoom {
            first_game: self.first_game.clone(),
            game: self.plan.rules.info.name.to_owned(),
            options: self.plan.setup.options().clone(),
            private: self.private,
            payer: self.payer,
            autostart: self.autostart,
            round: self.round,
            was_live: self.is_live(),
            members: self.members.save(kept),
            seats: self.seating.seats().to_vec(),
            queue,
            evening: self.evening.clone(),
            tournament: self.tournament.clone(),
            cup: self.cup.clone(),
            result: self.result.clone().map(|result| match result.saving {
                // It is written along with this, or not at all.
                Saving::Pending => MatchResult { saving: Saving::Saved(Receipt::default()), ..result },
                _ => result,
            }),
            is_result_private: self.is_result_private,
            forfeit: None,
            work: self.live.as_ref().map_or_else(|| self.work.clone(), Live::work),
        };
        serde_json::to_string(&saved).unwrap_or_default()
    }

    /// Everyone is away. A match that was under way starts afresh once its players are back.
    pub(crate) fn restore(
        now: Duration,
        (id, code): (RoomId, RoomCode),
        state: &str,
        games: &'static [Rules],
        seed: Seed,
    ) -> Result<Self, String> {
        let json = serde_json::from_str(state).map_err(|error| error.to_string())?;
        if !is_in_range(&json) {
            return Err("one of its numbers is out of range".to_owned());
        }
        let saved: SavedRoom = serde_json::from_value(json).map_err(|error| error.to_string())?;
        let plan = Plan::new(games, &saved.game, &saved.options).map_err(|why| why.to_string())?;
        let most_seats = usize::from(*plan.rules.info.seats.end());
        let members = Members::restore(saved.members, now).ok_or("its members do not add up")?;
        let seating = Seating::restore(saved.seats, saved.queue, |id| Some(members.get(id)?.people))
            .filter(|seating| seating.seats().len() <= most_seats)
            .ok_or("its seats do not add up")?;
        if !saved.tournament.as_ref().is_none_or(Tournament::is_sound) {
            return Err("its tournament does not add up".to_owned());
        }
        let founding = Founding { plan, starts_when_full: false, is_private: saved.private };
        let mut room = Self {
            first_game: saved.first_game,
            autostart: saved.autostart,
            round: saved.round,
            members,
            seating,
            evening: saved.evening,
            tournament: saved.tournament,
            cup: saved.cup.map(|cup| cup.restored().ok_or("its cup does not add up")).transpose()?,
            result: saved.result,
            is_result_private: saved.is_result_private,
            work: saved.work,
            ..Self::new(now, id, code, saved.payer, founding, seed)
        };
        room.end_match();
        for player in room.result.iter_mut().flat_map(|result| &mut result.players) {
            player.left |= saved.forfeit.as_ref() == Some(&player.name);
        }
        for id in room.seating.seated().filter(|_| saved.was_live) {
            room.members
                .get_mut(id)
                .into_iter()
                .for_each(|member| (member.ready, member.is_put_back) = (true, true));
        }
        Ok(room)
    }

    pub(crate) fn people(&self) -> impl Iterator<Item = (MemberId, PlayerId, &Name, IpAddr)> {
        self.members.iter().map(|(id, member)| (id, member.player, &member.name, member.address))
    }
}

/// No evening counts this high, so nothing that is added later overflows. Ids and a result, with its dates, are
/// never added to, and a game checks its own commands.
fn is_in_range(json: &Value) -> bool {
    match json {
        Value::Number(number) => number.as_i64().is_some_and(|number| number.unsigned_abs() < 1 << 30),
        Value::Array(items) => items.iter().all(is_in_range),
        Value::Object(fields) => fields
            .iter()
            .all(|(name, value)| ["id", "result", "work"].contains(&name.as_str()) || is_in_range(value)),
        _ => true,
    }
}
