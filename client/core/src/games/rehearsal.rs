//! A view and a match that bots play, for tests of how a game looks.

use arcade_protocol::{Game, Level, Seat, SeatView, TICKS_PER_SECOND};
use ratatui::layout::Rect;

use super::easing::Easing;
use super::{Cast, Scene, View};
use crate::abilities::Blocks;
use crate::color::{Depth, Rgb};
use crate::picture::{Picture, Turn};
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
            look: Look::for_tests(Blocks::Ascii, Depth::True),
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

    pub(super) fn on(&mut self, blocks: Blocks, depth: Depth, (width, height): (u16, u16)) -> &mut Self {
        (self.look, self.area) = (Look::for_tests(blocks, depth), Rect::new(0, 0, width, height));
        self
    }

    pub(super) fn picture(&mut self) -> Picture {
        self.picture_ahead_of(&self.game.clone())
    }

    /// The game as a prediction, when the server has got only as far as `confirmed`.
    pub(super) fn picture_ahead_of(&mut self, confirmed: &V::Game) -> Picture {
        let seats = ["ana", "bo", "cy", "di", "ed", "flo"].map(|name| SeatView {
            team: None,
            name: name.parse().ok(),
            member: None,
            bot: true,
        });
        let (cast, easing) = (
            Cast { seats: &seats, own: &self.own, frame: self.frame, unconfirmed: 0, is_big: false },
            &Easing::default(),
        );
        let scene = Scene {
            shown: &self.game,
            confirmed,
            cast,
            turn: Turn::None,
            words: &self.look.words,
            skins: &self.look.skins,
            easing,
        };
        self.view.follow(&scene);
        self.view.picture(&scene)
    }

    /// Whether a label has `text` in it.
    pub(super) fn says(&mut self, text: &str) -> bool {
        self.picture().labels().iter().any(|label| label.contains(text))
    }

    pub(super) fn cells(&mut self) -> Buffer {
        let picture = self.picture();
        self.draw(picture)
    }

    /// The colours of the upper and then the lower half of each cell.
    pub(super) fn half_blocks(&self, picture: Picture) -> Vec<Rgb> {
        self.draw(picture).content.iter().flat_map(|cell| cell.halves()).collect()
    }

    fn draw(&self, picture: Picture) -> Buffer {
        let mut buffer = Buffer::default();
        Page::blank(&mut buffer, self.area, &self.look).picture(self.area, picture);
        buffer
    }

    pub(super) fn text(&mut self) -> String {
        text_of(&self.cells())
    }

    /// What a 200×50 terminal with every colour is sent over the next few seconds, at a frame a tick.
    pub(super) fn bytes_per_second(&mut self) -> usize {
        const SECONDS: u32 = 10;
        self.on(Blocks::Halves, Depth::True, (200, 47));
        let mut display = Display::default();
        let frames = (0..=SECONDS * TICKS_PER_SECOND).map(|_| {
            display
                .show(&mut Frame { cells: self.play(1).cells(), depth: Depth::True, ..Frame::default() })
                .len()
        });
        frames.skip(1).sum::<usize>() / SECONDS as usize
    }
}
