//! What the party games show alike: rounds, names, and who or what got whom.

use std::f32::consts::TAU;

use arcade_protocol::Seat;
use arcade_protocol::games::party::{Bout, Fall, Stage, Stakes};

use super::art::Burst;
use super::field::{self, FIELD, MIDDLE};
use super::{Cast, Scene};
use crate::events::Cue;
use crate::picture::{Band, Form, Hue, Picture, Point, Text, point};
use crate::ui::paint::Theme;
use crate::ui::widgets::shorten;
use crate::words::{Words, say};

/// How long names stay up once a round is on, and how long a fall is told of.
const NAME_TICKS: u16 = 50;
const NEWS_TICKS: u16 = 130;
const BURST_TICKS: u32 = 45;
const BANNER_TICKS: u16 = 50;
/// A twist is told of during the countdown, and for a moment more.
const TWIST_FRAMES: u32 = 210;
const TWIST: Point = point(MIDDLE.x, 28.5);
const NAME_COLUMNS: usize = 12;

/// A bout as predicted and as confirmed.
pub(super) struct Standoff<'a> {
    shown: &'a Bout,
    confirmed: &'a Bout,
    cast: Cast<'a>,
    words: &'a Words,
}

/// Where a player fell and, if no rival did it, the text that says what did.
pub(super) struct Mishap {
    pub(super) at: Point,
    pub(super) cause: &'static str,
}

impl<'a> Standoff<'a> {
    pub(super) fn of<G>(scene: &Scene<'a, G>, bout: fn(&G) -> &Bout) -> Self {
        Self {
            shown: bout(scene.shown),
            confirmed: bout(scene.confirmed),
            cast: scene.cast,
            words: scene.words,
        }
    }

    /// A fall that is only predicted may yet be taken back.
    pub(super) fn is_in_sight(&self, seat: Seat) -> bool {
        self.confirmed.loss(seat).is_none()
    }

    pub(super) fn is_introducing(&self) -> bool {
        self.shown.fought() < NAME_TICKS
    }

    /// It stands out if the seat is at this keyboard.
    pub(super) fn draw_name(&self, picture: &mut Picture, seat: Seat, at: Point) {
        let text = match self.cast.own {
            own if own == [seat] => Text::sign(&say!(self.words, "party-you")),
            own if own.contains(&seat) => Text::badge(self.name(seat)),
            _ => Text::plain(self.name(seat)),
        };
        picture.label(at, text, Hue::of(seat));
    }

    /// A ring in as many parts as they have shields, which bursts when one is spent, and a `star` for the leader.
    pub(super) fn draw_help(&self, picture: &mut Picture, seat: Seat, at: Point, radius: f32, star: Point) {
        let shields = self.shown.shields(seat);
        for part in 0..shields {
            let angles = [part, part + 1].map(|end| TAU * f32::from(end) / f32::from(shields));
            let band = Band { angles, mortar: 0.3, ..Band::ring(Point::all(radius), 1.0 - 0.6 / radius) };
            picture.add(at, Form::Arc(band), Hue::TEXT.dim(1).scenery('o'));
        }
        if let Some(ticks) = self.shown.saved_for(seat) {
            Burst { at, reach: 7.0, sparks: 14, hue: Hue::TEXT }.draw(picture, ticks.into(), BURST_TICKS / 2);
        }
        if self.confirmed.leads(seat) {
            picture.add(at + star, Form::Tag("★".into()), Hue::TEXT.solid(' '));
        }
    }

    /// Blows up those who have just fallen, and says at `news` who or what got them. Then, for as long as one of
    /// us is out, it says there what they can do: the text `job`.
    pub(super) fn draw_news(
        &self,
        picture: &mut Picture,
        news: Point,
        job: &str,
        mishap: impl Fn(Seat, Fall) -> Mishap,
    ) {
        let bout = self.confirmed;
        let age = |clock| u32::from(bout.since(clock)) + self.cast.unconfirmed;
        let falls = || Seat::all(Seat::MAX).filter_map(|seat| Some((seat, bout.loss(seat)?)));
        for (seat, fall) in falls() {
            let burst = Burst { at: mishap(seat, fall).at, reach: 13.0, sparks: 32, hue: Hue::of(seat) };
            burst.draw(picture, age(fall.clock), BURST_TICKS);
        }
        field::shake(picture, &Vec::from_iter(falls().map(|(_, fall)| age(fall.clock))));
        // Our own fall is not pushed aside by a later one.
        let fresh = falls().filter(|(_, fall)| bout.since(fall.clock) < NEWS_TICKS);
        let latest = fresh.max_by_key(|(seat, fall)| (self.cast.own.contains(seat), fall.clock));
        if let Some((seat, fall)) = latest {
            let text = self.tell(seat, fall, mishap(seat, fall).cause);
            picture.label(news, Text::news(&text), Hue::of(fall.by.unwrap_or(seat)));
        }
        if let Some((seat, _)) =
            falls().find(|(seat, _)| self.cast.own.contains(seat)).filter(|_| bout.decided.is_none())
        {
            let text = match self.cast.own {
                [_] => say!(self.words, job),
                _ => format!("{}: {}", self.name(seat), say!(self.words, job)),
            };
            picture.label(point(news.x, FIELD.y - 0.5), Text::news(&text), Hue::of(seat));
        }
        if let Some(text) = self.advice().filter(|_| latest.is_none() && self.shown.fought() < NEWS_TICKS) {
            picture.label(news, Text::news(&text), Hue::TEXT);
        }
        self.draw_banner(picture);
    }

    /// What help means for us in this round.
    fn advice(&self) -> Option<String> {
        let (bout, words) = (self.confirmed, self.words);
        Some(match self.cast.own.iter().map(|&seat| bout.shields(seat)).max() {
            Some(count @ 1..) => say!(words, "party-shields", count = count),
            _ if self.cast.own.iter().any(|&seat| bout.leads(seat)) => say!(words, "party-you-lead"),
            _ => say!(words, "party-leader", name = self.side(bout.leader?)),
        })
    }

    fn draw_banner(&self, picture: &mut Picture) {
        let (bout, words) = (self.confirmed, self.words);
        let (text, hue) = match (bout.stage(), bout.stakes, bout.winner) {
            (Stage::Ready, ..) if bout.clock >= BANNER_TICKS => return,
            (Stage::Ready, Stakes::Ordinary, _) => {
                (say!(words, "party-round", round = bout.round), Hue::TEXT)
            }
            (Stage::Ready, Stakes::Last, _) => (say!(words, "party-last-round"), Hue::TEXT),
            (Stage::Ready, Stakes::Decider, _) => (say!(words, "party-decider"), Hue::TEXT),
            (Stage::Fight, ..) => return,
            (Stage::Over, _, None) => (say!(words, "party-no-winner"), Hue::TEXT),
            (Stage::Over, _, Some(seat)) => {
                let text = say!(words, "party-round-won", name = self.side(seat));
                picture.label(point(MIDDLE.x, FIELD.y * 0.6), Text::news(&text), Hue::of(seat));
                let is_ours = self.cast.all_own(|own| bout.has_won(own));
                let letters = String::from_iter(self.allies(seat).map(Theme::mark));
                (
                    say!(words, if is_ours { "party-yours" } else { "party-theirs" }, letter = letters),
                    Hue::of(seat),
                )
            }
        };
        field::banner(picture, text, hue);
    }

    fn tell(&self, seat: Seat, fall: Fall, cause: &str) -> String {
        let (words, name) = (self.words, self.name(seat));
        match fall.by.filter(|&by| by != seat) {
            Some(by) if self.cast.own == [seat] => say!(words, "party-got-you", by = self.name(by)),
            Some(by) if self.cast.own == [by] => say!(words, "party-you-got", name = name),
            Some(by) => say!(words, "party-got", by = self.name(by), name = name),
            None if self.cast.own == [seat] => say!(words, "party-you-are-out", cause = say!(words, cause)),
            None => say!(words, "party-out", name = name, cause = say!(words, cause)),
        }
    }

    fn allies(&self, of: Seat) -> impl Iterator<Item = Seat> {
        Seat::all(self.confirmed.players.len()).filter(move |&seat| self.confirmed.are_allies(seat, of))
    }

    fn side(&self, of: Seat) -> String {
        Vec::from_iter(self.allies(of).map(|seat| self.name(seat))).join(" + ")
    }

    fn name(&self, seat: Seat) -> String {
        let name = self.cast.seats.get(seat.index()).and_then(|seat| seat.name.as_ref());
        name.map_or(Theme::mark(seat).into(), |name| shorten(name.as_str(), NAME_COLUMNS).to_owned())
    }
}

pub(super) fn draw_twist<G>(picture: &mut Picture, name: &str, scene: &Scene<'_, G>) {
    if scene.cast.frame < TWIST_FRAMES {
        picture.label(TWIST, Text::news(&scene.words.twist(name)), Hue::TEXT);
    }
}

pub(super) fn status(bout: &Bout, words: &Words) -> String {
    match bout.stakes {
        Stakes::Ordinary => say!(words, "party-status", round = bout.round),
        Stakes::Last | Stakes::Decider => say!(words, "party-status-last"),
    }
}

/// Those of every bout, and then the game's `own`.
pub(super) fn cues(
    shown: &Bout,
    confirmed: &Bout,
    own: impl IntoIterator<Item = (Cue, u16)>,
) -> Vec<(Cue, u32)> {
    let reached = |bout: &Bout, stage| u32::from(bout.round) + u32::from(bout.stage() >= stage);
    let common = [
        // The match's own countdown starts the first round.
        (Cue::Go, reached(shown, Stage::Fight).max(2)),
        (Cue::Explosion, confirmed.falls.into()),
        (Cue::Goal, reached(confirmed, Stage::Over)),
    ];
    common.into_iter().chain(own.into_iter().map(|(cue, count)| (cue, count.into()))).collect()
}
