use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use strum::VariantArray;

use super::colony::HISTORY;
use super::*;
use crate::codec::{self, Format, MAX_COMMAND_BYTES, Payload};
use crate::{ClientMessage, Held, ServerMessage, Snapshot, Tick};

const MIDDLE: Spot = Spot { x: 20, y: 20 };

struct Room {
    life: Life,
    secret: Secret,
}

impl Room {
    fn seeded(options: &str, seed: u64) -> Self {
        let options = crate::Options::from_pairs(options);
        let (life, secret) = Life::start(&Life::INFO.setup(&options).unwrap(), seed.into());
        Self { life, secret }
    }

    fn new(options: &str) -> Self {
        Self::seeded(options, 1)
    }

    fn obey(&mut self, seat: u8, command: Command) {
        self.life.obey(Seat(seat), command, &mut self.secret);
    }

    fn stamp(&mut self, seat: u8, stamp: Stamp, at: Spot) {
        self.obey(seat, Command::Stamp { stamp, at, facing: Facing::default() });
    }

    fn run(&mut self, pace: Pace, turns: Option<u32>) {
        self.obey(0, Command::Run { pace, turns });
    }

    /// Returns the number of ticks on which the referee changed anything.
    fn wait(&mut self, ticks: u32) -> usize {
        let refereed = |_: &u32| {
            self.life.step(&[Buttons::NONE; Seat::MAX]);
            let before = self.life.clone();
            self.life.referee(&mut self.secret);
            self.life != before
        };
        (0..ticks).filter(refereed).count()
    }

    fn progress(&self) -> (u32, Pace, Option<u32>) {
        (self.life.colony.generation(), self.life.pace, self.life.turns_left)
    }
}

fn bytes(value: &impl Serialize) -> Vec<u8> {
    let Payload::Binary(bytes) = codec::pack(Format::Binary, value) else { unreachable!() };
    bytes
}

/// The owner of the cell that is born above a row of three with these owners.
fn child_of(parents: [u8; 3], seed: u64) -> Option<Owner> {
    let mut room = Room::seeded("density=0 size=8", seed);
    (3..).zip(parents).for_each(|(x, seat)| room.obey(seat, Command::Toggle { at: Spot { x, y: 4 } }));
    room.obey(0, Command::Step);
    assert_eq!(room.life.colony.owner(4, 4), Some(Owner::Player(Seat(parents[1]))));
    room.life.colony.owner(4, 3)
}

fn wins_in_20(level: Level, rival: Level) -> usize {
    let wins = |&seed: &u64| {
        let mut room = Room::seeded("mode=duel seats=2 seconds=60", seed);
        while room.life.outcome().is_none() {
            for (seat, level) in [(0, level), (1, rival)] {
                room.life
                    .bot_command(Seat(seat), level)
                    .into_iter()
                    .for_each(|command| room.obey(seat, command));
            }
            room.wait(1);
        }
        room.life.outcome() == Some(Outcome { winner: Some(Seat(0)) })
    };
    (0..20).filter(wins).count()
}

#[test]
fn no_tick_breeds_more_than_its_bound_and_every_board_keeps_its_speed() {
    for (size, speed) in [8, 40, 76, 100, 128].into_iter().flat_map(|size| SPEEDS.map(|speed| (size, speed)))
    {
        for pace in [Pace::Running, Pace::Skipping] {
            let mut room = Room::new(&format!("size={size} density=1 rule=B012345678/S012345678"));
            room.obey(0, Command::Speed(speed));
            room.run(pace, Some(MAX_TURNS));
            Life::take_cells_worked(&mut room.secret);
            let most =
                (0..120).map(|_| (room.wait(1), Life::take_cells_worked(&mut room.secret)).1).max().unwrap();
            assert!((1..CELLS_PER_TICK * 11 / 10).contains(&most), "{most} at size {size}, speed {speed}");
            let (due, generation) = (2 * u32::from(speed), room.life.colony.generation());
            assert!(
                pace == Pace::Skipping || (due * 9 / 10..=due).contains(&generation),
                "{generation} of {due}"
            );
        }
    }
}

#[test]
fn a_step_moves_cursors_up_to_the_ring_and_leaves_the_board_alone() {
    let mut room = Room::new("seats=2");
    room.run(Pace::Running, None);
    let board = room.life.colony.clone();
    (0..99).for_each(|_| room.life.step(&[Buttons::UP | Buttons::LEFT, Buttons::DOWN | Buttons::RIGHT]));
    assert_eq!(
        [0, 1].map(|seat| room.life.players[seat].cursor),
        [Spot { x: 1, y: 1 }, Spot { x: 38, y: 38 }]
    );
    assert_eq!(room.life.colony, board);
}

#[test]
fn each_press_of_fire_uses_the_brush_once() {
    let mut room = Room::new("density=0 seats=2");
    room.obey(1, Command::Pick(Brush { stamp: Some(Stamp::Glider), ..Brush::default() }));
    let scores = [Buttons::FIRE, Buttons::FIRE, Buttons::NONE, Buttons::FIRE].map(|held| {
        room.life.step(&[held; 2]);
        room.life.referee(&mut room.secret);
        room.life.scores()
    });
    assert_eq!(scores, [[1, 5], [1, 5], [1, 5], [0, 5]]);
}

#[test]
fn a_newborn_takes_the_colour_of_most_of_its_neighbours() {
    assert!((0..20).all(|seed| child_of([2, 0, 2], seed) == Some(Owner::Player(Seat(2)))));
}

#[test]
fn ties_favour_nobody() {
    for seat in Seat::all(3) {
        let children =
            (0..900).filter(|&seed| child_of([0, 1, 2], seed) == Some(Owner::Player(seat))).count();
        assert!((255..345).contains(&children), "{seat:?} got {children} of 900");
    }
}

#[test]
fn colour_crosses_a_wrapped_edge() {
    let mut room = Room::new("seats=1");
    let board = Colony::wild(Board::new(0, Area { width: 9, height: 7, wraps: true })).into();
    room.obey(0, Command::Load { board, rule: Rule::CONWAY });
    room.stamp(0, Stamp::Glider, MIDDLE);
    (0..80).for_each(|_| room.obey(0, Command::Step));
    assert_eq!((room.life.size, room.life.scores()), (11, vec![5]));
}

#[test]
fn each_speed_is_kept_with_at_most_five_snapshots_a_second() {
    for speed in SPEEDS {
        let mut room = Room::new("");
        assert_eq!(room.wait(60), 0);
        room.obey(0, Command::Speed(speed));
        room.run(Pace::Running, None);
        assert!(room.wait(120) <= 10);
        assert_eq!(room.life.colony.generation(), 2 * u32::from(speed));
    }
}

#[test]
fn a_run_ends_on_the_same_board_at_any_pace() {
    let mut expected = Room::new("").life.colony.board().clone();
    expected.run(Rule::CONWAY, 125);
    for pace in [Pace::Paused, Pace::Running, Pace::Skipping] {
        let mut room = Room::new("");
        room.obey(0, Command::Speed(60));
        room.run(pace, Some(125));
        (0..125).filter(|_| pace == Pace::Paused).for_each(|_| room.obey(0, Command::Step));
        room.wait(300);
        assert_eq!((room.progress(), room.life.colony.board()), ((125, Pace::Paused, None), &expected));
        assert_eq!(room.life.colony.populations().len(), HISTORY + 1);
    }
}

#[test]
fn a_skip_does_bounded_work_out_of_sight_and_can_be_stopped() {
    let mut room = Room::new("size=128");
    room.run(Pace::Skipping, Some(u32::MAX));
    let revision = room.life.bulk_revision();
    room.stamp(0, Stamp::Pulsar, MIDDLE);
    assert_eq!((room.wait(25), room.life.bulk_revision()), (2, revision));
    room.run(Pace::Paused, None);
    assert_eq!(room.progress(), (100, Pace::Paused, Some(MAX_TURNS - 100)));
}

#[test]
fn a_new_rule_keeps_the_board() {
    let mut room = Room::new("density=0");
    room.stamp(0, Stamp::Block, MIDDLE);
    room.obey(1, Command::Rule("B2/S".parse().unwrap()));
    assert_eq!(room.life.scores()[0], 4);
    room.obey(1, Command::Step);
    assert_eq!(room.life.scores()[0], 8);
}

#[test]
fn stamps_behave_as_their_names_say() {
    let populations = |stamp| {
        let mut room = Room::new("density=0 size=128");
        room.stamp(0, stamp, Spot { x: 64, y: 64 });
        (0..60).for_each(|_| room.obey(0, Command::Step));
        [stamp.population(), room.life.colony.board().population()]
    };
    let after_60: Vec<_> = Stamp::VARIANTS.iter().copied().map(populations).collect();
    assert_eq!(after_60, [[5, 5], [9, 9], [5, 79], [7, 78], [4, 4], [6, 6], [3, 3], [48, 48], [36, 46]]);
}

#[test]
fn a_stamp_turns_and_is_never_cropped() {
    let board = Board::new(12, Area::inside(12));
    let turned = Facing { quarter_turns: 1, mirrored: false };
    assert_eq!(Stamp::Blinker.cells(turned, Spot { x: 0, y: 255 }, &board), [(1, 8), (1, 9), (1, 10)]);
    assert_eq!(Stamp::Pulsar.cells(turned, MIDDLE, &board), []);
}

#[test]
fn a_duel_charges_for_cells_and_refills_the_budget() {
    let mut room = Room::new("mode=duel density=0 seats=2");
    room.stamp(0, Stamp::GliderGun, MIDDLE);
    room.stamp(0, Stamp::Glider, Spot { x: 5, y: 5 });
    room.obey(0, Command::Draw { from: Spot { x: 2, y: 30 }, to: Spot { x: 4, y: 31 }, alive: true });
    assert_eq!((room.life.players[0].budget, room.life.scores()), (1, vec![39, 0]));
    room.wait(60);
    assert_eq!([0, 1].map(|seat| room.life.players[seat].budget), [4, FULL_BUDGET]);
}

#[test]
fn a_duellist_can_only_place_cells_and_wipe_their_own() {
    let mut room = Room::new("mode=duel density=0 seats=2 seconds=10");
    room.stamp(1, Stamp::Block, MIDDLE);
    room.wait(OPENING_TICKS);
    room.obey(0, Command::Point { at: MIDDLE });
    let before = room.life.clone();
    for command in [
        Command::Toggle { at: MIDDLE },
        Command::Clear,
        Command::Step,
        Command::Speed(60),
        Command::Run { pace: Pace::Paused, turns: None },
        Command::Rule("B/S".parse().unwrap()),
        Command::Fill { size: 9, density: Density::default() },
        Command::Load { board: Arc::default(), rule: Rule::CONWAY },
    ] {
        room.obey(0, command);
        assert_eq!(room.life, before);
    }
    room.obey(1, Command::Toggle { at: MIDDLE });
    assert_eq!(room.life.scores(), [0, 3]);
    room.wait(599);
    assert_eq!(room.life.outcome(), None);
    room.wait(1);
    assert_eq!(room.life.outcome(), Some(Outcome { winner: Some(Seat(1)) }));
}

#[test]
fn each_level_beats_the_one_below() {
    let wins = [wins_in_20(Level::Hard, Level::Normal), wins_in_20(Level::Normal, Level::Easy)];
    assert!(wins.iter().all(|&wins| wins >= 14), "{wins:?}");
}

/// Colours start evenly mixed, and cursors move on every tick, so each tick has a snapshot.
#[test]
fn six_busy_players_on_the_largest_board_cost_a_client_under_30_kb_a_second() {
    const FRAME_HEADER: usize = 4;
    let cost = |message| codec::encode(Format::Binary, &message).len() + FRAME_HEADER;
    for rule in ["B3/S23", "B3678/S34678", "B1357/S1357"] {
        let mut room = Room::new(&format!("size=128 seats=6 density=0 rule={rule}"));
        let colony = Arc::make_mut(&mut room.life.colony);
        for index in 0..128 * 128 {
            let seat = Seat(room.secret.dice.roll(0..12) as u8);
            colony.set(index % 128, index / 128, (seat.index() < Seat::MAX).then_some(Owner::Player(seat)));
        }
        room.run(Pace::Running, None);
        let mut sent = 0;
        for tick in (1000..1600).map(Tick) {
            if room.wait(1) > 0 {
                sent += cost(ServerMessage::Bulk {
                    round: 1,
                    bulk: codec::pack(Format::Binary, &room.life.bulk()),
                });
            }
            let seats = vec![Held { buttons: Buttons::UP, stamp: Some(tick), early: 2 }; Seat::MAX];
            let state = codec::pack(Format::Binary, &room.life);
            sent += cost(ServerMessage::Snapshot(Snapshot {
                round: 1,
                tick,
                runs_from: Some(tick),
                seats,
                state,
            }));
        }
        println!("{rule}: {} bytes a second", sent / 10);
        assert!(sent / 10 < 30_000);
    }
}

#[test]
fn the_largest_board_fits_in_a_command() {
    let upload = Command::Load { board: Room::new("size=128 density=0.5").life.colony, rule: Rule::CONWAY };
    for format in Format::ALL {
        let message = ClientMessage::Command { seat: Seat(0), command: codec::pack(format, &upload) };
        assert!(codec::encode(format, &message).len() < MAX_COMMAND_BYTES);
    }
}

#[test]
fn a_board_in_json_is_rows_and_a_bad_one_is_refused() {
    let board = |size: usize, rows: [&str; 4]| json!({"size": size, "area": {"width": 2, "height": 2, "wraps": false}, "generation": 0, "history": [], "rows": rows});
    let open = |board| Payload::Json(board).open::<Colony>().map_err(|error| error.to_string());
    let good = board(4, ["....", ".o5.", "....", "...."]);
    let colony = open(good.clone()).unwrap();
    assert_eq!([colony.owner(1, 1), colony.owner(2, 1)], [Some(Owner::Wild), Some(Owner::Player(Seat(5)))]);
    assert_eq!(codec::pack(Format::Json, &colony), Payload::Json(good));
    for (bad, cause) in [
        (board(usize::MAX, ["...."; 4]), "size from 4 to 128"),
        (board(4, ["....", ".6..", "....", "...."]), "not a board"),
        (board(5, ["...."; 4]), "not a board"),
        (board(4, ["o..."; 4]), "outside the living area"),
    ] {
        assert!(open(bad).unwrap_err().contains(cause), "{cause}");
    }
}

fn any_command() -> impl Strategy<Value = Command> {
    let spot = || prop_oneof![any::<[u8; 2]>(), [0..20u8, 0..20]].prop_map(|[x, y]| Spot { x, y });
    let pace = prop::sample::select(&[Pace::Paused, Pace::Running, Pace::Skipping][..]);
    prop_oneof![
        spot().prop_map(|at| Command::Toggle { at }),
        (spot(), spot(), any::<bool>()).prop_map(|(from, to, alive)| Command::Draw { from, to, alive }),
        (prop::sample::select(Stamp::VARIANTS), spot(), any::<(u8, bool)>()).prop_map(
            |(stamp, at, (quarter_turns, mirrored))| Command::Stamp {
                stamp,
                at,
                facing: Facing { quarter_turns, mirrored }
            }
        ),
        (pace, prop::option::of(0..300u32)).prop_map(|(pace, turns)| Command::Run { pace, turns }),
        any::<u8>().prop_map(Command::Speed),
        any::<u8>().prop_map(|size| Command::Fill { size, density: Density::default() }),
        board::tests::any_rule().prop_map(Command::Rule),
        Just(Command::Step),
        Just(Command::Clear),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_commands_leave_a_sound_state_and_announce_each_new_board(
        options in prop::sample::select(&["size=4", "size=20", "size=20 mode=duel"][..]),
        commands in prop::collection::vec((0..8u8, any_command(), 0..8u32), 30),
    ) {
        let mut room = Room::new(options);
        for (seat, command, ticks) in commands {
            let before = room.life.clone();
            room.obey(seat, command);
            room.wait(ticks);
            let life = &room.life;
            prop_assert!(life.is_sound() && life.colony.board().size() == usize::from(life.size));
            prop_assert_eq!(life.pace == Pace::Skipping, room.secret.ahead.is_some());
            prop_assert!(life.colony == before.colony || life.revision != before.revision);
            prop_assert_eq!(&Payload::Binary(bytes(&life.colony)).open::<Colony>().unwrap(), &*life.colony);
        }
    }

    #[test]
    fn a_damaged_board_is_refused_or_safe_to_play(damage in any::<[u8; 60]>()) {
        let mut room = Room::new("size=12 mode=duel");
        room.life.ticks = OPENING_TICKS;
        let whole = bytes(&room.life.colony);
        for (at, byte) in (0..whole.len()).zip(damage) {
            let mut damaged = whole.clone();
            damaged[at] = byte;
            let Ok(colony) = Payload::Binary(damaged).open::<Arc<Colony>>() else { continue };
            room.life.attach(&colony);
            prop_assert!(room.life.bot_command(Seat(0), Level::Easy).is_some());
        }
    }
}
