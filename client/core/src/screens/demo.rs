//! Bots at play: behind the title, and as a game's preview.

use std::time::Duration;

use arcade_protocol::{Level, Match, Options, Seat, SeatView, TICK};
use ratatui::layout::{Margin, Rect};

use crate::games::{AnyView, KnownGame, Showing};
use crate::ui::paint::{Look, Page};

/// Half the usual frame rate is plenty for scenery.
const TICKS_PER_FRAME: u32 = 2;
const TICKS_PER_GAME: u32 = 40 * 60;
/// A preview skips the opening, in which nothing moves.
const OPENING_TICKS: u32 = 3 * 60;
const PREVIEW_SEATS: usize = 4;

pub(super) struct Demo {
    known: &'static KnownGame,
    game: Box<dyn Match>,
    view: Box<dyn AnyView>,
    seats: Vec<SeatView>,
    tick: u32,
    pub(super) next_frame: Duration,
}

impl Demo {
    pub(super) fn new(known: &'static KnownGame, seats: usize, now: Duration) -> Option<Self> {
        let setup = known.rules.info.setup(&Options::default()).ok()?.with_seats(seats);
        let seats =
            vec![SeatView { name: Some("bot".to_owned().into()), member: None, bot: true }; setup.seats()];
        let game = known.rules.start(&setup, (now.as_nanos() as u64).into());
        Some(Self { known, game, view: (known.new_view)(), seats, tick: 0, next_frame: now })
    }

    /// `None` once it is over.
    pub(super) fn advance(mut self, now: Duration) -> Option<Self> {
        if now >= self.next_frame {
            self.next_frame = (self.next_frame + TICK * TICKS_PER_FRAME).max(now);
            self.play(TICKS_PER_FRAME);
        }
        (self.tick < TICKS_PER_GAME && self.game.world().verdict().is_none()).then_some(self)
    }

    pub(super) fn arrange(&mut self, area: Rect, look: &Look) {
        self.view.arrange(&Showing::of(self.game.world(), &self.seats, self.tick), area, look);
    }

    pub(super) fn draw(&self, area: Rect, page: &mut Page<'_>) {
        self.view.draw(&Showing::of(self.game.world(), &self.seats, self.tick), area, page);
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

/// A demo in a frame, of whichever game is asked for, over and over.
#[derive(Default)]
pub(super) struct Preview(Option<Demo>);

impl Preview {
    pub(super) fn advance(&mut self, game: Option<&'static KnownGame>, now: Duration) {
        let running = self.0.take().filter(|demo| game.is_some_and(|game| game.name() == demo.known.name()));
        self.0 = running.and_then(|demo| demo.advance(now)).or_else(|| {
            let mut demo = Demo::new(game?, PREVIEW_SEATS, now)?;
            demo.play(OPENING_TICKS);
            Some(demo)
        });
    }

    pub(super) fn deadline(&self) -> Option<Duration> {
        self.0.as_ref().map(|demo| demo.next_frame)
    }

    pub(super) fn arrange(&mut self, area: Rect, look: &Look) {
        self.arrange_bare(area.inner(Margin::new(1, 1)), look);
    }

    /// With no frame.
    pub(super) fn arrange_bare(&mut self, area: Rect, look: &Look) {
        self.0.iter_mut().for_each(|demo| demo.arrange(area, look));
    }

    pub(super) fn draw(&self, area: Rect, page: &mut Page<'_>) {
        self.draw_bare(area.inner(Margin::new(1, 1)), page);
        page.border(area, page.look.theme.faint);
    }

    pub(super) fn draw_bare(&self, area: Rect, page: &mut Page<'_>) {
        self.0.iter().for_each(|demo| demo.draw(area, page));
    }
}
