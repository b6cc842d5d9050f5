//! The screens. Each handles its own keys, draws itself, and says what its keys are.

mod arrival;
mod bindings;
mod chat_line;
mod demo;
mod dialog;
mod draft;
mod field;
mod help;
mod leaving;
mod lobby;
mod player;
mod replays;
mod room_menu;
mod scores;
mod seating;
mod settings;
mod setup;
mod table;
mod title;

use std::time::Duration;

use ratatui::layout::{Constraint, Margin, Rect};

pub(crate) use self::dialog::notice;
pub(crate) use self::help::help;
pub(crate) use self::leaving::{interrupt, quit, quit_now};
pub(crate) use self::player::replay;
pub(crate) use self::replays::replays;
pub(crate) use self::settings::settings;
use crate::app::Core;
use crate::keys::Input;
use crate::paint::{Hint, Mouse, Page};
use crate::session::Whereabouts;
use crate::words::say;

pub(crate) trait Screen: Send {
    fn handle(&mut self, input: &Input, core: &mut Core) -> Step;

    /// The last row of `area` may be drawn over by `about` or by a message.
    fn draw(&mut self, area: Rect, page: &mut Page<'_>, core: &mut Core);

    /// Most important first. Those that do not fit the bottom row are still in the help.
    fn hints(&self, core: &Core) -> Vec<Hint>;

    /// Keys that only the help lists.
    fn more_hints(&self, _core: &Core) -> Vec<Hint> {
        Vec::new()
    }

    /// What the focused item is for.
    fn about(&self, _core: &Core) -> String {
        String::new()
    }

    fn cover(&self) -> Cover {
        Cover::Full
    }

    fn mouse(&self, _core: &Core) -> Mouse {
        Mouse::Clicks
    }

    /// Whether letters are to arrive as they were typed.
    fn is_typing(&self, _core: &Core) -> bool {
        false
    }

    /// Whether closing it unasked would lose something that the user has entered.
    fn holds_work(&self) -> bool {
        false
    }

    fn asks_to_quit(&self) -> bool {
        false
    }

    fn advance(&mut self, _core: &mut Core) {}

    fn deadline(&self) -> Option<Duration> {
        None
    }
}

/// What a screen made of an input.
pub(crate) enum Step {
    Ignored,
    Stay,
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    Close,
}

/// How much of the screen below is hidden.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cover {
    Full,
    Panel,
    BottomRow,
}

/// The screen at the bottom, which the session decides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scene {
    Title,
    Connecting,
    Password,
    Scores,
    Lobby,
    Table,
    Field,
}

impl Scene {
    pub(crate) fn of(core: &Core) -> Self {
        let Some(session) = &core.session else { return Self::Title };
        match &session.at {
            _ if session.link.needs_password().is_some() => Self::Password,
            Whereabouts::Doorstep if session.is_for_scores() => Self::Scores,
            Whereabouts::Doorstep => Self::Connecting,
            Whereabouts::Lobby(_) => Self::Lobby,
            Whereabouts::Room(party) if party.is_live() => Self::Field,
            Whereabouts::Room(_) => Self::Table,
        }
    }

    pub(crate) fn screen(self, core: &Core) -> Box<dyn Screen> {
        match self {
            Self::Title => Box::<title::Title>::default(),
            Self::Connecting => Box::new(arrival::Connecting),
            Self::Password => arrival::password(core),
            Self::Scores => Box::<scores::ScoresScreen>::default(),
            Self::Lobby => Box::<lobby::Lobby>::default(),
            Self::Table => Box::new(table::Table::new(core)),
            Self::Field => Box::new(field::Field),
        }
    }
}

/// Hints from keys and the ends of their messages' ids. An empty key leaves its hint out.
fn hints<const N: usize>(core: &Core, hints: [(&str, &str); N]) -> Vec<Hint> {
    let shown = hints.into_iter().filter(|(key, _)| !key.is_empty());
    shown.map(|(key, id)| Hint::new(key, say!(core.words(), format!("hint-{id}")))).collect()
}

/// `key`, for `hints`, if it works just now.
fn when(works: bool, key: &str) -> &str {
    if works { key } else { "" }
}

/// A column in the middle of `area` that is comfortable to read, above the row for messages.
fn column(area: Rect, width: u16) -> Rect {
    let above = Rect { height: area.height.saturating_sub(1), ..area };
    above.inner(Margin::new(1, 0)).centered_horizontally(Constraint::Max(width))
}

/// Splits the first `rows` rows off `area`.
fn take_rows(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (taken.bottom(), area.height - taken.height);
    taken
}

/// The entry `by` places on from `current`, going round.
fn cycle<'a>(choices: &[&'a str], current: &str, by: i32) -> &'a str {
    let from =
        choices.iter().position(|choice| *choice == current).map_or(by.min(0) - by, |index| index as i32);
    choices.get((from + by).rem_euclid(choices.len().max(1) as i32) as usize).copied().unwrap_or_default()
}
