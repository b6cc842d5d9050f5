//! Released rules. Clients predict with their own copy of `step`, so one `rules` number means one behaviour.
//!
//! `golden/rules.txt` has a line for each game and version: its name, its number and two checksums. The first
//! depends on `step` alone, and never changes. The second is of whole matches, so it also follows `start`, the
//! referee and the bots, and may be replaced if only those have changed.

use arcade_protocol::codec::{self, Format};
use arcade_protocol::{Buttons, Dice, Level, Match, Options, Rules, Seat, Setup, World, games};
use flate2::Crc;

use crate::golden::samples;

/// Players who mash keys, and now and then let a bot take over so that the match gets somewhere.
fn play_script(rules: &Rules, setup: &Setup, seed: u64, mut watch: impl FnMut(&dyn World)) {
    let (mut game, mut dice): (Box<dyn Match>, _) = (rules.start(setup, seed.into()), Dice::new(seed.into()));
    let mut held = vec![Buttons::NONE; setup.seats()];
    for tick in 0..6000 {
        mash(&mut held, &mut dice);
        for seat in Seat::all(setup.seats()).filter(|_| tick % 600 >= 60) {
            game.obey_bot(seat, Level::Hard);
            held[seat.index()] = game.world().bot_buttons(seat, Level::Hard);
        }
        game.play(&held);
        watch(game.world());
        if game.world().verdict().is_some() {
            break;
        }
    }
}

fn mash(held: &mut [Buttons], dice: &mut Dice) {
    if let Some(buttons) = held.get_mut(dice.roll(0..4 * held.len() as i32) as usize) {
        *buttons = Buttons::from_bits(dice.bytes::<1>()[0]);
    }
}

fn add(checksum: &mut Crc, world: &dyn World) {
    let codec::Payload::Binary(bytes) = world.pack(Format::Binary) else { unreachable!() };
    checksum.update(&bytes);
}

fn checksum_of_steps(rules: &Rules) -> u32 {
    let mut checksum = Crc::new();
    let start = &samples(&format!("{}-{}", rules.info.name, rules.info.layout))[0].payloads()[0];
    for seed in 0..100 {
        let (mut world, mut dice) = (rules.decode(start).unwrap(), Dice::new(seed.into()));
        let mut held = [Buttons::NONE; 3];
        for _ in 0..300 {
            mash(&mut held, &mut dice);
            world.advance(&held);
            add(&mut checksum, &*world);
        }
    }
    checksum.sum()
}

fn checksum_of_matches(rules: &Rules) -> u32 {
    let (mut checksum, setup) = (Crc::new(), rules.info.setup(&Options::default()).unwrap());
    (0..3).for_each(|seed| play_script(rules, &setup, seed, |world| add(&mut checksum, world)));
    for twist in rules.info.twists() {
        let extras = [("twist", *twist), ("teams", "2"), ("help", "on")];
        let options = extras.into_iter().filter(|(name, _)| rules.info.option(name).is_some()).collect();
        play_script(rules, &rules.info.setup(&options).unwrap(), 0, |world| add(&mut checksum, world));
    }
    checksum.sum()
}

#[test]
fn every_game_plays_as_its_rules_version_was_released() {
    let line = |rules: &Rules| {
        let (steps, matches) = (checksum_of_steps(rules), checksum_of_matches(rules));
        format!("{} {} {steps:08x} {matches:08x}", rules.info.name, rules.info.rules)
    };
    let released: Vec<_> = include_str!("golden/rules.txt").lines().collect();
    let new: Vec<_> = games::ALL.iter().map(line).filter(|line| !released.contains(&line.as_str())).collect();
    assert!(
        new.is_empty(),
        "if `step` has changed, raise `rules` and add a line to golden/rules.txt: {new:#?}"
    );
}

/// Peers do not compare their games, so the subprotocol's number has to stand for all of them.
#[test]
fn the_binary_version_stands_for_these_rules_and_layouts() {
    let versions =
        games::ALL.iter().map(|Rules { info, .. }| format!("{} {}.{}", info.name, info.rules, info.layout));
    assert_eq!(
        (Format::Binary.version(), Vec::from_iter(versions).join(", ").as_str()),
        (
            5,
            "pong 1.1, maze 1.1, shooter 1.1, invaders 1.1, life 1.1, rumble 2.2, cycles 2.2, bombs 2.2, raid 2.2"
        ),
        "any change here needs a higher `Format::version`"
    );
}
