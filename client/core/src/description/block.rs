//! The parts of a screen.

use std::time::Duration;

use serde::Serialize;

use super::action::{Action, Offer};
use super::item::Item;
use super::live::{Mark, Player};
use super::passage::{Passage, Tone};
use super::table::Table;
use crate::input::{Hint, Thumb};

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Block {
    /// A name, in large letters of the players' colours.
    Logo(String),
    /// How something ended, in large letters.
    Verdict(String),
    Passage(Passage),
    /// What happened, after when it did.
    Record {
        label: String,
        text: String,
    },
    /// The first few of `count`.
    Names {
        label: String,
        names: Vec<String>,
        count: usize,
    },
    Table(Table),
    /// For where there is room to spare.
    Standings(Table),
    /// The first three.
    Podium(Vec<Place>),
    /// Who has each seat.
    LineUp(Vec<Player>),
    Rules {
        text: String,
        options: String,
    },
    Controls(Controls),
    Pad(Pad),
    /// Where a driver lists its own keys for the screen below.
    Shortcuts,
    /// A change to one of these takes effect when it is finished.
    List(Vec<Item>),
    /// A change to one of these is reported letter by letter, and `Action::Confirm` takes them all.
    Form(Vec<Item>),
    /// A row of things that are on or off.
    Toggles {
        label: String,
        toggles: Vec<Item>,
    },
    Cards(Vec<Card>),
    /// The players of a round, for someone who sits it out to back one of.
    Backing {
        label: String,
        choices: Vec<Favourite>,
    },
    Tabs(Vec<Offer>),
    /// Tabs within a tab, of which there may be many.
    Index(Vec<Offer>),
    Entry(Entry),
    Invite(Invite),
    /// A link, for a camera.
    Code(String),
    Chat(ChatLog),
    /// A match or a replay of this game, whose picture and scores are asked for frame by frame.
    Field(&'static str),
    /// Bots playing this game.
    Preview(&'static str),
}

#[derive(Clone, Debug, Serialize)]
pub struct Place {
    pub place: u32,
    pub name: String,
    pub is_own: bool,
}

/// How a game is steered.
#[derive(Clone, Debug, Serialize)]
pub struct Controls {
    pub game: &'static str,
    /// With the keys that the user has bound.
    pub hints: Vec<Hint>,
    pub thumb: Thumb,
    /// Whether a piece follows a mouse or a finger.
    pub follows_pointer: bool,
    /// Whether one draws on the field.
    pub is_drawn_on: bool,
    /// What Fire is called, if the game has a use for it.
    pub fire: Option<String>,
    /// What the game has besides steering. They can be taken only in a match, which offers them.
    pub tools: Vec<Offer>,
}

/// Whose controller this is.
#[derive(Clone, Debug, Serialize)]
pub struct Pad {
    pub name: String,
    /// `None` without a seat.
    pub mark: Option<Mark>,
    /// What there is to do for someone who is out.
    pub job: String,
    /// That there is no big screen to look at.
    pub warning: Option<String>,
}

/// A game to choose.
#[derive(Clone, Debug, Serialize)]
pub struct Card {
    pub action: Action,
    pub game: &'static str,
    pub title: String,
    pub about: String,
    /// How many can play. Empty on a ballot.
    pub players: String,
    /// The reader's own best score, in words.
    pub best: Option<String>,
    pub votes: usize,
    pub voters: String,
    pub is_chosen: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Favourite {
    pub action: Action,
    pub player: Player,
}

/// A line to type, which comes with `Action::Confirm`.
#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    pub label: String,
    /// What it starts with.
    pub text: String,
    pub is_secret: bool,
    pub max_chars: usize,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Invite {
    /// Who can use it, and what is wrong with it.
    pub notes: Vec<Passage>,
    /// `None` once the evening is under way, and while a better one is coming.
    pub text: Option<String>,
    /// For a camera.
    pub link: Option<String>,
    /// Whether that matters more to this reader than the rules do.
    pub is_pressing: bool,
    pub offers: Vec<Offer>,
}

/// Each list has the newest first.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ChatLog {
    pub talk: Vec<Remark>,
    /// Cheers, and comings and goings.
    pub news: Vec<Remark>,
    /// How many remarks there have been in all.
    pub heard: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct Remark {
    pub at: Duration,
    /// `None` for the server's.
    pub from: Option<String>,
    pub text: String,
}

impl Tone {
    pub(crate) fn says(self, text: String) -> Block {
        Block::Passage(self.passage(text))
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table.trimmed())
    }
}

impl Block {
    pub(super) fn actions(&self) -> Vec<Action> {
        let of_offers = |offers: &[Offer]| Vec::from_iter(offers.iter().map(|offer| offer.action));
        match self {
            Self::List(items) | Self::Form(items) | Self::Toggles { toggles: items, .. } => {
                items.iter().flat_map(|item| [vec![item.action], of_offers(&item.offers)].concat()).collect()
            }
            Self::Cards(cards) => cards.iter().map(|card| card.action).collect(),
            Self::Backing { choices, .. } => choices.iter().map(|choice| choice.action).collect(),
            Self::Tabs(offers) | Self::Index(offers) | Self::Invite(Invite { offers, .. }) => {
                of_offers(offers)
            }
            _ => Vec::new(),
        }
    }
}
