//! Help narrows the gap between five friends, and does not close it.

use std::net::Ipv4Addr;
use std::time::Duration;

use arcade_protocol::codec::Format;
use arcade_protocol::evening::{CupStage, USUAL_CUP_ROUNDS};
use arcade_protocol::{Buttons, ClientMessage, Contest, Level, MemberId, Seat, Teams, games};

use super::evening::Evening;
use super::{Arrival, Founding, Plan, Room};
use crate::Limits;
use crate::fairness::Payer;
use crate::identity::names::Look;
use crate::identity::{LinkId, PlayerId, Recipient, RoomId};
use crate::outbox::Outbox;

const FRIENDS: [(&str, Level); 5] = [
    ("strongest", Level::Hard),
    ("ana", Level::Normal),
    ("bo", Level::Normal),
    ("cy", Level::Normal),
    ("weakest", Level::Easy),
];
/// The weakest is slow as well: for this many ticks of every second, they keep to the keys that they had.
const LAPSE_TICKS: u32 = 12;

#[derive(Debug, Default)]
struct Figures {
    /// Of the rounds that are played against each other: how many there were, and in how many the weakest was not last.
    alone: [u32; 2],
    in_teams: [u32; 2],
    cups_won: [u32; FRIENDS.len()],
}

fn gather(seed: u64, out: &mut Outbox) -> (Evening, Vec<MemberId>) {
    let (address, plan) =
        (Ipv4Addr::LOCALHOST.into(), Plan::new(games::ALL, "pong", &Default::default()).unwrap());
    let founding = Founding { plan, payer: address, starts_when_full: false, is_private: false };
    let mut room = Room::new(Duration::ZERO, RoomId(1), "AAAAAA".parse().unwrap(), founding, seed.into());
    let arrival = |(number, (name, _)): (u8, (&str, Level))| Arrival {
        player: PlayerId([number; 16]),
        name: name.parse().unwrap(),
        look: Look::of(name),
        recipient: Recipient { link: LinkId(number.into()), format: Format::Binary, address },
        people: 1,
        is_host: false,
        is_program: false,
        is_screen: false,
    };
    let members = Vec::from_iter((0..).zip(FRIENDS).map(|friend| room.enter(None, &arrival(friend), out)));
    room.obey(members[0], ClientMessage::Cup { rounds: USUAL_CUP_ROUNDS }, out).unwrap();
    (room.evening, members)
}

fn play_round(evening: &mut Evening, members: &[MemberId], figures: &mut Figures, out: &mut Outbox) {
    let seats = Vec::from_iter(members.iter().map(|&id| evening.party.seating.seats_of(id).next().unwrap()));
    let (live, mut held) = (evening.live.as_mut().unwrap(), [Buttons::NONE; Seat::MAX]);
    while live.outcome().is_none() {
        for (&seat, (_, level)) in seats.iter().zip(FRIENDS) {
            let (wanted, is_lapse) = (live.world().bot_buttons(seat, level), live.played % 60 < LAPSE_TICKS);
            if !(is_lapse && level == Level::Easy)
                && std::mem::replace(&mut held[seat.index()], wanted) != wanted
            {
                live.take_input(seat, wanted, None, out);
            }
        }
        live.tick(out);
    }
    if live.contest == Contest::Versus {
        let (scores, weakest) = (live.tally(), seats[FRIENDS.len() - 1]);
        let count =
            if live.setup.teams() == Teams::NONE { &mut figures.alone } else { &mut figures.in_teams };
        count[0] += 1;
        count[1] += u32::from(scores.iter().any(|&score| score < scores[weakest.index()]));
    }
    let outcome = live.outcome().unwrap();
    evening.finish(&outcome, None, out.now());
}

fn is_full_size() -> bool {
    std::env::var_os("FULL_SIZE").is_some_and(|which| which == "variants")
}

/// Nobody votes, so the dice choose.
fn play_cups(has_help: bool) -> Figures {
    let cups = if is_full_size() { 500 } else { 25 };
    let mut figures = Figures::default();
    for seed in 0..cups {
        let mut out = Outbox::new(Limits::default());
        let (mut evening, members) = gather(seed, &mut out);
        while let Some(stage) = evening.programme.cup().map(|cup| cup.stage()) {
            let plan = &mut evening.programme.plan;
            if stage == CupStage::Briefing && !has_help {
                let options = plan.setup.options().iter().filter(|(name, _)| *name != "help").collect();
                plan.setup = plan.rules.info.setup(&options).unwrap();
            }
            out.begin(out.now() + Duration::from_secs(1), Payer::Nobody);
            evening.settle(&mut out);
            if evening.live.is_some() {
                play_round(&mut evening, &members, &mut figures, &mut out);
            }
        }
        let table = evening.finished.unwrap().cup.unwrap().table;
        for ((name, _), won) in FRIENDS.iter().zip(&mut figures.cups_won) {
            *won += u32::from(table.iter().any(|(_, row)| row.place == 1 && row.name.as_str() == *name));
        }
    }
    println!("{cups} cups, help {has_help}: {figures:?}");
    figures
}

/// A few cups can show only that it helps. docs/reference/performance.md has what 500 show.
#[test]
fn help_lifts_the_weakest_off_the_bottom_and_the_strongest_still_wins_most_cups() {
    let without = std::thread::spawn(|| play_cups(false));
    let (with, without) = (play_cups(true), without.join().unwrap());
    let [with_help, unhelped] = [&with, &without].map(|it| f64::from(it.alone[1]) / f64::from(it.alone[0]));
    assert!(with_help >= if is_full_size() { 2.0 } else { 1.5 } * unhelped);
    assert!(with.cups_won[1..].iter().all(|&won| won < with.cups_won[0]));
}
