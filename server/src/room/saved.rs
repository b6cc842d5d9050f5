//! A room as the database keeps it, so that its evening outlives the server.

use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::codec::Payload;
use arcade_protocol::{MatchResult, MemberId, Name, Options, Receipt, RoomCode, Rules, Saving, Seed};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::cup::{Cup, Repertoire};
use super::evening::Evening;
use super::live::Live;
use super::members::{Members, SavedMembers};
use super::occupant::Occupant;
use super::party::{Autostart, Party};
use super::points::Points;
use super::programme::Order;
use super::seating::Seating;
use super::tournament::Tournament;
use super::{Founding, Plan, Room};
use crate::identity::RoomId;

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
    evening: Points,
    tournament: Option<Tournament>,
    cup: Option<Cup>,
    result: Option<MatchResult>,
    is_result_private: bool,
    /// Format 2 had this in place of `left` in the result.
    #[serde(skip_serializing)]
    forfeit: Option<Name>,
    work: Option<Payload>,
    #[serde(default)]
    repertoire: Repertoire,
    #[serde(default)]
    has_picked_teams: bool,
}

pub(crate) fn save(room: &Room) -> String {
    let Evening { party: Party { members, seating, autostart, .. }, programme, live, .. } = &room.evening;
    let queue: Vec<_> = seating.queue().take(SAVED_QUEUE).collect();
    let (tournament, cup) = match programme.order.clone() {
        Order::WinnerStays => (None, None),
        Order::Tournament(tournament) => (Some(tournament), None),
        Order::Cup(cup) => (None, Some(cup)),
    };
    let saved = SavedRoom {
        first_game: room.first_game.clone(),
        game: programme.plan.rules.info.name.to_owned(),
        options: programme.plan.setup.options().clone(),
        private: room.evening.private,
        payer: room.payer,
        autostart: *autostart,
        round: programme.round,
        was_live: live.is_some(),
        members: members.save(seating.seated().chain(queue.iter().copied()).chain(members.leader())),
        seats: seating.seats().to_vec(),
        queue,
        evening: programme.points.clone(),
        tournament,
        cup,
        result: programme.result.clone().map(|result| match result.saving {
            // It is written along with this, or not at all.
            Saving::Pending => MatchResult { saving: Saving::Saved(Receipt::default()), ..result },
            _ => result,
        }),
        is_result_private: programme.is_result_private,
        forfeit: None,
        work: live.as_ref().map_or_else(|| programme.plan.work.clone(), Live::work),
        repertoire: programme.repertoire.clone(),
        has_picked_teams: programme.has_picked_teams,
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
) -> Result<Room, String> {
    let json = serde_json::from_str(state).map_err(|error| error.to_string())?;
    if !is_in_range(&json) {
        return Err("one of its numbers is out of range".to_owned());
    }
    let saved: SavedRoom = serde_json::from_value(json).map_err(|error| error.to_string())?;
    let plan = Plan {
        work: saved.work,
        ..Plan::new(games, &saved.game, &saved.options).map_err(|why| why.to_string())?
    };
    let mut members = Members::restore(saved.members, now).ok_or("its members do not add up")?;
    let mut seating = Seating::restore(saved.seats, saved.queue, |id| Some(members.get(id)?.people))
        .filter(|seating| seating.seats().len() <= usize::from(*plan.rules.info.seats.end()))
        .ok_or("its seats do not add up")?;
    let order = match (saved.tournament, saved.cup) {
        (None, None) => Order::WinnerStays,
        (Some(tournament), None) if tournament.is_sound() => Order::Tournament(tournament),
        (Some(_), _) => return Err("its tournament does not add up".to_owned()),
        (None, Some(cup)) => Order::Cup(cup.restored().ok_or("its cup does not add up")?),
    };
    let founding = Founding { plan, payer: saved.payer, starts_when_full: false, is_private: saved.private };
    let mut room = Room { first_game: saved.first_game, ..Room::new(now, id, code, founding, seed) };
    let programme = &mut room.evening.programme;
    (programme.order, programme.points, programme.round) = (order, saved.evening, saved.round);
    (programme.result, programme.is_result_private) = (saved.result, saved.is_result_private);
    (programme.repertoire, programme.has_picked_teams) = (saved.repertoire, saved.has_picked_teams);
    for player in programme.result.iter_mut().flat_map(|result| &mut result.players) {
        player.left |= saved.forfeit.as_ref() == Some(&player.name);
    }
    for id in seating.seated().filter(|_| saved.was_live) {
        members.get_mut(id).into_iter().for_each(|member| (member.ready, member.is_put_back) = (true, true));
    }
    if programme.is_open() {
        seating.add_seats_for(&programme.plan.setup);
    }
    room.evening.party = Party::new(members, seating, saved.autostart, now);
    Ok(room)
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
