//! Bots at play, to show what a game is like.

use std::time::Duration;

use arcade_protocol::{Level, Match, Options, Seat, SeatView, TICK};

use crate::games::{self, AnyView, Footage, KnownGame, Showing};

const TICKS_PER_GAME: u32 = 40 * 60;
/// The opening is skipped, as nothing moves in it.
const OPENING_TICKS: u32 = 3 * 60;
/// One that has been out of sight goes on from where it was.
const LONGEST_STEP: u32 = 12;
const SEATS: usize = 4;

/// Each plays over and over, and only while it is looked at.
#[derive(Default)]
pub(super) struct Previews(Vec<Demo>);

struct Demo {
    name: &'static str,
    game: Box<dyn Match>,
    view: Box<dyn AnyView>,
    seats: Vec<SeatView>,
    tick: u32,
    /// Since the app's time began, in ticks.
    played_until: u32,
}

impl Previews {
    pub(super) fn footage(&mut self, game: &str, now: Duration) -> Option<Footage<'_>> {
        self.0.retain(|demo| demo.tick < TICKS_PER_GAME && demo.game.world().verdict().is_none());
        let ticks = now.div_duration_f64(TICK) as u32;
        let demo = match self.0.iter().position(|demo| demo.name == game) {
            Some(place) => &mut self.0[place],
            None => self.0.push_mut(Demo::new(games::find(game)?, now, ticks)?),
        };
        let due = ticks - std::mem::replace(&mut demo.played_until, ticks);
        demo.play(due.min(LONGEST_STEP));
        Some(Footage {
            view: &mut *demo.view,
            showing: Showing::of(demo.game.world(), &demo.seats, demo.tick),
        })
    }
}

impl Demo {
    fn new(known: &'static KnownGame, now: Duration, played_until: u32) -> Option<Self> {
        let setup = known.rules.info.setup(&Options::default()).ok()?.with_seats(SEATS);
        let seats = vec![
            SeatView { name: Some("bot".to_owned().into()), member: None, bot: true, team: None };
            setup.seats()
        ];
        let game = known.rules.start(&setup, (now.as_nanos() as u64).into());
        let mut demo =
            Self { name: known.name(), game, view: (known.new_view)(), seats, tick: 0, played_until };
        demo.play(OPENING_TICKS);
        Some(demo)
    }

    fn play(&mut self, ticks: u32) {
        for _ in 0..ticks {
            let seats = Seat::all(self.seats.len());
            let held: Vec<_> =
                seats.clone().map(|seat| self.game.world().bot_buttons(seat, Level::Normal)).collect();
            for seat in seats {
                self.game.obey_bot(seat, Level::Normal);
            }
            self.game.play(&held);
            self.tick += 1;
        }
    }
}
