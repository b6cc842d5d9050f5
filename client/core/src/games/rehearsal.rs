//! A view and a match that bots play, for tests of how a game looks.

use arcade_protocol::{Game, Level, Seat, SeatView, TICKS_PER_SECOND};
use ratatui::layout::Rect;

use super::easing::Easing;
use super::{Cast, Scene, View};
use crate::ui::paint::{Buffer, Display, Frame, Look, Page, text_of};

pub(super) struct Rehearsal<V: View> {
    pub(super) game: V::Game,
    pub(super) look: Look,
    /// The field's part of the window.
    pub(super) area: Rect,
    pub(super) own: Vec<Seat>,
    secret: <V::Game as Game>::Secret,
    view: V,
    frame: u32,
}

impl<V: View> Rehearsal<V> {
    /// In `--ascii` at 80×24, as the first seat sees it.
    pub(super) fn new(seats: usize) -> Self {
        let setup = V::Game::INFO
            .setup(&V::Game::INFO.option("seats").map(|_| ("seats", seats)).into_iter().collect())
            .unwrap();
        let (game, secret) = V::Game::start(&setup, 1.into());
        Self {
            game,
            look: Look::for_tests("en", true),
            area: Rect::new(0, 0, 80, 21),
            own: vec![Seat(0)],
            secret,
            view: V::default(),
            frame: 0,
        }
    }

    pub(super) fn play(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let seats = Seat::all(self.game.scores().len());
            self.game.step(&Vec::from_iter(seats.map(|seat| self.game.bot(seat, Level::Normal))));
            self.game.referee(&mut self.secret);
            self.frame += 1;
        }
        self
    }

    pub(super) fn text(&mut self) -> String {
        self.text_ahead_of(&self.game.clone())
    }

    /// The game as a prediction, when the server has got only as far as `confirmed`.
    pub(super) fn text_ahead_of(&mut self, confirmed: &V::Game) -> String {
        text_of(&self.draw(confirmed))
    }

    pub(super) fn draw(&mut self, confirmed: &V::Game) -> Buffer {
        let seats = ["ana", "bo", "cy", "di", "ed", "flo"].map(|name| SeatView {
            name: name.parse().ok(),
            member: None,
            bot: true,
        });
        let cast = Cast { seats: &seats, own: &self.own, frame: self.frame };
        let scene = Scene { shown: &self.game, confirmed, cast: &cast, easing: &Easing::default() };
        let mut buffer = Buffer::empty(self.area);
        buffer.set_style(self.area, self.look.theme.text.plain().bg(self.look.theme.background.into()));
        self.view.arrange(&scene, self.area, &self.look);
        self.view.draw(&scene, self.area, &mut Page::new(&mut buffer, &self.look));
        buffer
    }

    /// What a 200×50 terminal with every colour is sent over the next few seconds, at a frame a tick.
    pub(super) fn bytes_per_second(&mut self) -> usize {
        const SECONDS: u32 = 10;
        (self.look.ascii, self.area) = (false, Rect::new(0, 0, 200, 47));
        let mut display = Display::default();
        let frames = (0..=SECONDS * TICKS_PER_SECOND).map(|_| {
            let confirmed = self.play(1).game.clone();
            display
                .show(&mut Frame { cells: self.draw(&confirmed), depth: self.look.depth, ..Frame::default() })
                .len()
        });
        frames.skip(1).sum::<usize>() / SECONDS as usize
    }
}
