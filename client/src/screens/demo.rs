//! Bots playing each game in turn, behind the title.

use std::time::Duration;

use arcade_protocol::{Level, Match, Options, Seat, SeatView, TICK, games};
use ratatui::layout::Rect;

use crate::paint::Page;
use crate::views::{self, Cast, Stage};

/// Half the usual frame rate is plenty for scenery.
const TICKS_PER_FRAME: u32 = 2;
const TICKS_PER_GAME: u32 = 40 * 60;

pub(super) struct Demo {
    /// Counts the matches, and picks each one's game and dice.
    number: u64,
    game: Box<dyn Match>,
    stage: Box<dyn Stage>,
    seats: Vec<SeatView>,
    tick: u32,
    pub(super) next_frame: Duration,
}

impl Demo {
    pub(super) fn new(now: Duration, number: u64) -> Option<Self> {
        let rules = &games::ALL[number as usize % games::ALL.len()];
        let setup = rules.info.setup(&Options::default()).ok()?.with_seats(2);
        let stage = (views::find(rules.info.name)?.stage)();
        let seats =
            vec![SeatView { name: Some("bot".to_owned().into()), member: None, bot: true }; setup.seats()];
        let game = rules.start(&setup, (now.as_nanos() as u64).into());
        Some(Self { number, game, stage, seats, tick: 0, next_frame: now })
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
        if is_over { Self::new(now, self.number + 1) } else { Some(self) }
    }

    pub(super) fn draw(&mut self, area: Rect, page: &mut Page<'_>) {
        let (world, cast) = (self.game.world(), Cast { seats: &self.seats, own: &[], frame: self.tick });
        self.stage.draw(world, world, &cast, area, page);
    }
}
