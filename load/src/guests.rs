//! Players and spectators who come by SSH. The players tap keys, as in a terminal that reports no releases.

use std::rc::Rc;
use std::time::Duration;

use anyhow::Context;
use arcade_protocol::{Buttons, Dice, RoomCode};
use tokio::task::spawn_local;
use tokio::time::{Instant, sleep_until, timeout};

use super::Args;
use super::client::{self, BenchRoom};
use super::ssh::Guest;
use super::subject::{Origin, PATIENCE, Subject};
use super::tally::Tally;

/// The time from one tap to the next, which is a fifth of a second on average.
const TAP_GAP_MS: std::ops::Range<i32> = 100..301;
const KEYS: [(Buttons, &str); 5] = [
    (Buttons::UP, "\x1b[A"),
    (Buttons::DOWN, "\x1b[B"),
    (Buttons::RIGHT, "\x1b[C"),
    (Buttons::LEFT, "\x1b[D"),
    (Buttons::FIRE, " "),
];

pub(super) async fn fill_room(
    args: &Args,
    subject: &Subject,
    tally: &Rc<Tally>,
    number: u32,
) -> anyhow::Result<Rc<BenchRoom>> {
    let room = client::usher(args, subject, tally, number).await?;
    let moves = client::moves(args.game);
    let keys = Vec::from_iter(KEYS.iter().filter(|(button, _)| moves.contains(button)).map(|&(_, key)| key));
    for player in args.seats() * number..args.seats() * (number + 1) {
        let guest = enter(args, subject, player, room.code).await?;
        spawn_local(attend(guest, keys.clone(), tally.clone(), player));
    }
    Ok(room)
}

pub(super) async fn watch(
    args: &Args,
    subject: &Subject,
    tally: &Rc<Tally>,
    number: u32,
    room: RoomCode,
) -> anyhow::Result<()> {
    spawn_local(attend(enter(args, subject, number, room).await?, Vec::new(), tally.clone(), number));
    Ok(())
}

async fn enter(args: &Args, subject: &Subject, number: u32, room: RoomCode) -> anyhow::Result<Guest> {
    let entering = Guest::enter(subject, Origin::Guest(number), room, args.window);
    timeout(PATIENCE, entering).await.context("the SSH door does not answer")?
}

/// Goes on until the bench ends, or the server drops it.
async fn attend(mut guest: Guest, keys: Vec<&'static str>, tally: Rc<Tally>, seed: u32) {
    let (mut dice, mut next_tap) = (Dice::new(u64::from(seed).into()), Instant::now());
    loop {
        let done = tokio::select! {
            output = guest.read() => output.map(|output| {
                let mut counts = tally.counts.borrow_mut();
                counts.guest_frames += u64::from(output.ends_frame);
                counts.guest_bytes += output.bytes as u64;
            }),
            () = sleep_until(next_tap), if !keys.is_empty() => {
                next_tap += Duration::from_millis(dice.roll(TAP_GAP_MS) as u64);
                tally.counts.borrow_mut().inputs += 1;
                guest.type_in(keys[dice.roll(0..keys.len() as i32) as usize]).await
            }
        };
        if done.is_err() {
            return tally.counts.borrow_mut().dropped += 1;
        }
    }
}
