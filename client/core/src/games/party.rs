//! What the party games show alike: rounds, names, and who or what got whom.

use arcade_protocol::Seat;
use arcade_protocol::games::party::{Bout, Fall, Stage, Stakes, seated};

use super::art::Burst;
use super::field::{self, FIELD, MIDDLE};
use super::{Cast, Scene};
use crate::events::Cue;
use crate::picture::{Hue, Picture, Point, Text, point};
use crate::ui::paint::Theme;
use crate::ui::widgets::shorten;
use crate::words::{Words, say};

/// How long names stay up once a round is on, and how long a fall is told of.
const NAME_TICKS: u16 = 50;
const NEWS_TICKS: u16 = 130;
const BURST_TICKS: u32 = 45;
const BANNER_TICKS: u16 = 50;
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
        self.confirmed.is_standing(seat) || self.confirmed.winner == Some(seat)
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
        // The winner's fall, after the round is decided, counts for nothing.
        let losers = || seated(&bout.players).filter(|(seat, _)| bout.winner != Some(*seat));
        let falls = || losers().filter_map(|(seat, player)| Some((seat, player.fall?)));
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
        self.draw_banner(picture);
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
                let text = say!(words, "party-round-won", name = self.name(seat));
                picture.label(point(MIDDLE.x, FIELD.y * 0.6), Text::news(&text), Hue::of(seat));
                let id = if self.cast.own == [seat] { "party-yours" } else { "party-theirs" };
                (say!(words, id, letter = Theme::mark(seat).to_string()), Hue::of(seat))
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

    fn name(&self, seat: Seat) -> String {
        let name = self.cast.seats.get(seat.index()).and_then(|seat| seat.name.as_ref());
        name.map_or(Theme::mark(seat).into(), |name| shorten(name.as_str(), NAME_COLUMNS).to_owned())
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
