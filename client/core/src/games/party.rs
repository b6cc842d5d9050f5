//! What the party games show alike: rounds, who got whom, names and pickups.

use arcade_protocol::Seat;
use arcade_protocol::games::party::{Bout, Fall, Stage, Stakes, seated};

use super::art::{Burst, badge};
use super::field::{self, FIELD, MIDDLE};
use super::{Cast, Scene};
use crate::color::Rgb;
use crate::events::Cue;
use crate::ui::paint::{Canvas, Ink, Look, Theme};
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
    cast: &'a Cast<'a>,
    look: &'a Look,
}

impl<'a> Standoff<'a> {
    pub(super) fn of<G>(scene: &'a Scene<'a, G>, bout: fn(&G) -> &Bout, look: &'a Look) -> Self {
        Self { shown: bout(scene.shown), confirmed: bout(scene.confirmed), cast: scene.cast, look }
    }

    /// A fall that is only predicted may yet be taken back.
    pub(super) fn is_in_sight(&self, seat: Seat) -> bool {
        self.confirmed.is_standing(seat) || self.confirmed.winner == Some(seat)
    }

    pub(super) fn is_introducing(&self) -> bool {
        self.shown.fought() < NAME_TICKS
    }

    /// It stands out if the seat is at this keyboard.
    pub(super) fn draw_name(&self, canvas: &mut Canvas<'_>, seat: Seat, (x, y): (f32, f32)) {
        let color = self.look.theme.player(seat);
        match self.cast.own {
            own if own == [seat] => canvas.label(
                x,
                y,
                format!(" {} ", say!(self.look.words, "party-you")),
                badge(color, self.look),
            ),
            own if own.contains(&seat) => canvas.label(x, y, self.name(seat), badge(color, self.look)),
            _ => canvas.label(x, y, self.name(seat), color.plain()),
        }
    }

    /// Blows up those who have just fallen, at `place`, and says who got them on the top row, at `news_x`.
    pub(super) fn draw_news(&self, canvas: &mut Canvas<'_>, news_x: f32, place: impl Fn(Seat) -> (f32, f32)) {
        let (bout, theme) = (self.confirmed, self.look.theme);
        // The winner's fall, after the round is decided, counts for nothing.
        let losers = || seated(&bout.players).filter(|(seat, _)| bout.winner != Some(*seat));
        let falls = || losers().filter_map(|(seat, player)| Some((seat, player.fall?)));
        for (seat, fall) in falls() {
            let burst = Burst { at: place(seat), reach: 13.0, sparks: 32, color: theme.player(seat) };
            burst.draw(canvas, self.look, bout.since(fall.clock).into(), BURST_TICKS);
        }
        if let Some(fall) = falls().map(|(_, fall)| fall.clock).max() {
            field::shake(canvas, self.look, bout.since(fall).into());
        }
        // Our own fall is not pushed aside by a later one.
        let news = falls().filter(|(_, fall)| bout.since(fall.clock) < NEWS_TICKS);
        if let Some((seat, fall)) = news.max_by_key(|(seat, fall)| (self.cast.own.contains(seat), fall.clock))
        {
            let color = theme.player(fall.by.unwrap_or(seat));
            canvas.label(news_x, 0.0, format!(" {} ", self.tell(seat, fall)), badge(color, self.look));
        }
        self.draw_banner(canvas);
    }

    fn draw_banner(&self, canvas: &mut Canvas<'_>) {
        let (bout, Look { theme, words, .. }) = (self.confirmed, self.look);
        let (text, color) = match (bout.stage(), bout.stakes, bout.winner) {
            (Stage::Ready, ..) if bout.clock >= BANNER_TICKS => return,
            (Stage::Ready, Stakes::Ordinary, _) => {
                (say!(words, "party-round", round = bout.round), theme.text)
            }
            (Stage::Ready, Stakes::Last, _) => (say!(words, "party-last-round"), theme.text),
            (Stage::Ready, Stakes::Decider, _) => (say!(words, "party-decider"), theme.text),
            (Stage::Fight, ..) => return,
            (Stage::Over, _, None) => (say!(words, "party-no-winner"), theme.text),
            (Stage::Over, _, Some(seat)) => {
                let (text, color) =
                    (say!(words, "party-round-won", name = self.name(seat)), theme.player(seat));
                canvas.label(MIDDLE.0, FIELD.1 * 0.6, format!(" {text} "), badge(color, self.look));
                let id = if self.cast.own == [seat] { "party-yours" } else { "party-theirs" };
                (say!(words, id, letter = Theme::mark(seat).to_string()), color)
            }
        };
        field::banner(canvas, self.look, &text, color);
    }

    fn tell(&self, seat: Seat, fall: Fall) -> String {
        let (words, name) = (&self.look.words, self.name(seat));
        match fall.by.filter(|&by| by != seat) {
            Some(by) if self.cast.own == [seat] => say!(words, "party-got-you", by = self.name(by)),
            Some(by) if self.cast.own == [by] => say!(words, "party-you-got", name = name),
            Some(by) => say!(words, "party-got", by = self.name(by), name = name),
            None if self.cast.own == [seat] => say!(words, "party-you-are-out"),
            None => say!(words, "party-out", name = name),
        }
    }

    fn name(&self, seat: Seat) -> String {
        let name = self.cast.seats.get(seat.index()).and_then(|seat| seat.name.as_ref());
        name.map_or(Theme::mark(seat).into(), |name| shorten(name.as_str(), NAME_COLUMNS).to_owned())
    }
}

/// A pickup: a few characters in a small window, and a picture in a large one.
pub(super) struct Icon {
    pub(super) text: &'static str,
    /// `#` is the picture, and `.` its backing.
    pub(super) art: [&'static str; 5],
}

impl Icon {
    pub(super) fn draw(&self, canvas: &mut Canvas<'_>, look: &Look, (x, y): (f32, f32), color: Rgb) {
        let dot = (canvas.viewport().scale / 1.9) as i32;
        if dot == 0 || look.ascii {
            return canvas.label(x, y, self.text, badge(color, look));
        }
        let rows = self.art.map(|row| format!(".{row}."));
        let framed = [&[" ..... "][..], &rows.each_ref().map(String::as_str), &[" ..... "]].concat();
        canvas.sprite((x, y), &framed, dot, |pixel| match pixel {
            b'#' => Some(Ink::solid(look.theme.text, '#')),
            b'.' => Some(Ink::faint(color, '.')),
            _ => None,
        });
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
