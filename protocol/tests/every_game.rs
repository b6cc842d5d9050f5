//! What must hold for every registered game.
#![cfg(test)]

use arcade_protocol::codec::{Format, Payload};
use arcade_protocol::{
    Buttons, Contest, Dice, Kind, Level, Match, Options, Rules, Seat, Setup, World, games,
};

/// The defaults, then each option at each of its extremes, then all at their highest.
fn setups(rules: &Rules) -> Vec<Setup> {
    let extremes = |kind: &Kind| match kind {
        Kind::Number { min, max, .. } => vec![min.to_string(), max.to_string()],
        Kind::Choice(values) | Kind::Text { examples: values, .. } => {
            values.iter().map(|v| v.to_string()).collect()
        }
        Kind::File => vec![],
    };
    let specs = rules.info.options.iter();
    let singly = specs
        .clone()
        .flat_map(|spec| extremes(&spec.kind).into_iter().map(|v| Options::from_iter([(spec.name, v)])));
    let highest = specs.filter_map(|spec| Some((spec.name, extremes(&spec.kind).pop()?))).collect();
    [Options::default(), highest]
        .into_iter()
        .chain(singly)
        .map(|options| rules.info.setup(&options).unwrap())
        .collect()
}

fn each_setup(check: impl Fn(&Rules, &Setup)) {
    for rules in games::ALL {
        for setup in setups(rules) {
            println!("{} {}", rules.info.name, setup.options());
            check(rules, &setup);
        }
    }
}

fn mashing(seed: u64, seats: usize, ticks: usize) -> Vec<Vec<Buttons>> {
    let (mut dice, mut held) = (Dice::new(seed.into()), vec![Buttons::NONE; seats]);
    let mut next = || {
        held[dice.roll(0..seats as i32) as usize] = Buttons::from_bits(dice.bytes::<1>()[0]);
        held.clone()
    };
    (0..ticks).map(|_| next()).collect()
}

fn through_the_wire(rules: &Rules, world: &dyn World, format: Format) -> Box<dyn World> {
    let mut decoded = rules.decode(&world.pack(format)).unwrap();
    if let Some(bulk) = world.pack_bulk(format) {
        decoded.attach_bulk(&*rules.decode_bulk(&bulk).unwrap());
    }
    decoded
}

fn play_bots(game: &mut dyn Match, setup: &Setup, level: Level) {
    let held: Vec<_> = Seat::all(setup.seats()).map(|seat| game.world().bot_buttons(seat, level)).collect();
    for seat in Seat::all(setup.seats()) {
        game.obey_bot(seat, level);
    }
    game.play(&held);
}

#[test]
fn the_same_seed_and_inputs_give_the_same_match() {
    each_setup(|rules, setup| {
        let (mut one, mut other) = (rules.start(setup, 7.into()), rules.start(setup, 7.into()));
        for held in mashing(1, setup.seats(), 600) {
            assert_eq!(one.play(&held), other.play(&held));
            assert!(one.world().equals(other.world()));
        }
    });
}

#[test]
fn rolling_back_on_every_tick_equals_the_straight_run() {
    each_setup(|rules, setup| {
        let mut game = rules.start(setup, 2.into());
        let mut snapshot = through_the_wire(rules, game.world(), Format::Binary);
        let mut since = Vec::new();
        for held in mashing(2, setup.seats(), 600) {
            let refereed = game.play(&held);
            since.push(held);
            let mut replayed = snapshot.duplicate();
            since.iter().for_each(|held| replayed.advance(held));
            assert_eq!(replayed.equals(game.world()), !refereed, "only the referee may surprise a client");
            if refereed || since.len() == 8 {
                snapshot = through_the_wire(rules, game.world(), Format::Binary);
                since.clear();
            }
        }
    });
}

#[test]
fn state_survives_both_encodings() {
    each_setup(|rules, setup| {
        let mut game = rules.start(setup, 3.into());
        for tick in 0..1200 {
            play_bots(&mut *game, setup, Level::Normal);
            for format in Format::ALL.into_iter().filter(|_| tick % 97 == 0) {
                let decoded = through_the_wire(rules, game.world(), format);
                assert_eq!(decoded.pack(format), game.world().pack(format));
                assert_eq!(decoded.pack_bulk(format), game.world().pack_bulk(format));
            }
        }
    });
}

#[test]
fn bots_finish_a_match_with_any_options() {
    each_setup(|rules, setup| {
        if (rules.info.contest)(setup.options()) == Contest::FreePlay {
            return;
        }
        let mut game = rules.start(setup, 4.into());
        let finished = (0..45 * 60 * 60).any(|_| {
            play_bots(&mut *game, setup, setup.level());
            game.world().verdict().is_some()
        });
        assert!(finished, "still going after 45 minutes");
        assert_eq!(game.world().tally().len(), setup.seats());
    });
}

#[test]
fn a_damaged_state_is_refused_or_safe_to_step() {
    for rules in games::ALL {
        let setup = rules.info.setup(&Options::default()).unwrap();
        let (mut game, mut dice, mut accepted) = (rules.start(&setup, 5.into()), Dice::new(5.into()), 0);
        for _ in 0..3000 {
            play_bots(&mut *game, &setup, Level::Normal);
            let Payload::Binary(mut bytes) = game.world().pack(Format::Binary) else { unreachable!() };
            let at = dice.roll(0..bytes.len() as i32) as usize;
            bytes[at] = dice.bytes::<1>()[0];
            let Ok(mut world) = rules.decode(&Payload::Binary(bytes)) else { continue };
            accepted += 1;
            for held in mashing(6, Seat::MAX, 10) {
                world.advance(&held);
                world.bot_buttons(Seat(0), Level::Hard);
                assert!(world.tally().len() <= Seat::MAX);
            }
        }
        assert!((1..3000).contains(&accepted), "{} accepted {accepted}", rules.info.name);
    }
}
