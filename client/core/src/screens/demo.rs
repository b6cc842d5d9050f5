//! Bots playing each game in turn, behind the title.

use std::time::Duration;

use arcade_protocol::{Level, Match, Options, Seat, SeatView, TICK};
use ratatui::layout::Rect;

use crate::games::{AnyView, Cast, Catalog, KnownGame};
use crate::ui::paint::{Look, Page};

/// Half the usual frame rate is plenty for scenery.
const TICKS_PER_FRAME: u32 = 2;
const TICKS_PER_GAME: u32 = 40 * 60;

pub(super) struct Demo {
    /// Counts the matches, and picks each one's game and dice.
    number: u64,
    games: Catalog,
    game: Box<dyn Match>,
    view: Box<dyn AnyView>,
    seats: Vec<SeatView>,
    tick: u32,
    pub(super) next_frame: Duration,
}

impl Demo {
    pub(super) fn new(games: Catalog, now: Duration, number: u64) -> Option<Self> {
        let KnownGame { rules, new_view, .. } = &games.0[number as usize % games.0.len()];
        let setup = rules.info.setup(&Options::default()).ok()?.with_seats(2);
        let seats =
            vec![SeatView { name: Some("bot".to_owned().into()), member: None, bot: true }; setup.seats()];
        let game = rules.start(&setup, (now.as_nanos() as u64).into());
        Some(Self { number, games, game, view: new_view(), seats, tick: 0, next_frame: now })
    }

    pub(super) fn advance(mut self, now: Duration) -> Option<Self> {
        if now < self.next_frame {
            return Some(self);
        }
        self.next_frame = (self.next_frame + TICK * TICKS_PER_FRAME).max(now);
        for _ in 0..TICKS_PER_FRAME {
            let seats = Seat::all(self.seats.len());
            let held: Vec<_> =
                seats.clone().map(|seat| self.game.world().bot_buttons(seat, Level::Normal)).collect();
            for seat in seats {
                self.game.obey_bot(seat, Level::Normal);
            }
            self.game.play(&held);
            self.tick += 1;
        }
        let is_over = self.tick >= TICKS_PER_GAME || self.game.world().verdict().is_some();
        if is_over { Self::new(self.games, now, self.number + 1) } else { Some(self) }
    }

    pub(super) fn arrange(&mut self, area: Rect, look: &Look) {
        let (world, cast) = (self.game.world(), Cast { seats: &self.seats, own: &[], frame: self.tick });
        self.view.arrange(world, world, &cast, area, look);
    }

    pub(super) fn draw(&self, area: Rect, page: &mut Page<'_>) {
        let (world, cast) = (self.game.world(), Cast { seats: &self.seats, own: &[], frame: self.tick });
        self.view.draw(world, world, &cast, area, page);
    }
}
