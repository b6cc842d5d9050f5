//! What a screen says and offers. It has no coordinates and names no key: each driver draws it with its own parts.

mod action;
mod block;
mod item;
mod live;
mod passage;
mod table;

use std::ops::BitOrAssign;

use serde::Serialize;

pub use self::action::{Action, Offer, Rank};
pub use self::block::{Block, Card, ChatLog, Controls, Entry, Favourite, Invite, Pad, Place, Remark};
pub use self::item::{Choice, Control, Item};
pub use self::live::{Fact, Live, Mark, Panel, Player, Progress, Tool};
pub use self::passage::{Passage, Tone};
pub use self::table::{Cell, Column, Row, Table};

/// All that is on the screen.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Outline {
    /// From the bottom up, and never empty. Only the last takes actions.
    pub layers: Vec<Description>,
    /// What can be done on any screen.
    pub anywhere: Vec<Offer>,
    /// That a match which cannot wait is going on underneath.
    pub alarm: Option<String>,
    /// That the connection is down, and what happens now.
    pub outage: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Description {
    /// With `name`, the same for as long as it is the same screen, so that a driver can keep its focus and its scrolling.
    pub serial: u32,
    pub name: &'static str,
    pub kind: Kind,
    pub title: String,
    /// Small print beside the title.
    pub status: String,
    pub blocks: Vec<Block>,
    /// Small print at the foot.
    pub footnote: String,
    /// The most important first.
    pub offers: Vec<Offer>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// The first screen.
    Title,
    /// Something to choose from.
    #[default]
    Page,
    /// Something to read, of any length.
    Reading,
    /// What a room's people look at together.
    Stage,
    /// A game fills it.
    Field,
    /// It lies over the screen below.
    Dialog,
    /// A line to type, which leaves the screen below in sight.
    Line,
}

/// What a driver must draw again.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    /// The outline may be another.
    pub is_stale: bool,
    /// The field has gone on, and with it what is `live`.
    pub has_moved: bool,
}

impl BitOrAssign for Changes {
    fn bitor_assign(&mut self, more: Self) {
        self.is_stale |= more.is_stale;
        self.has_moved |= more.has_moved;
    }
}

impl Outline {
    /// The layers that no other hides.
    pub fn in_sight(&self) -> &[Description] {
        &self.layers[self.layers.iter().rposition(|layer| layer.kind.hides_all()).unwrap_or(0)..]
    }

    /// The action with this id, if it is on offer just now.
    pub fn find(&self, id: &str) -> Option<Action> {
        let on_top = self.layers.last().into_iter().flat_map(Description::actions);
        on_top.chain(self.anywhere.iter().map(|offer| offer.action)).find(|action| action.id() == id)
    }
}

impl Description {
    pub(crate) fn new(name: &'static str, title: String) -> Self {
        Self { name, title, ..Self::default() }
    }

    pub(crate) fn with(mut self, blocks: impl IntoIterator<Item = Block>) -> Self {
        let is_blank = |block: &Block| matches!(block, Block::Passage(passage) if passage.text.is_empty());
        self.blocks.extend(blocks.into_iter().filter(|block| !is_blank(block)));
        self
    }

    pub(crate) fn offering(mut self, offers: impl IntoIterator<Item = Offer>) -> Self {
        self.offers.extend(offers);
        self
    }

    /// Wherever a table names them.
    pub(crate) fn crown(&mut self, champion: &str) {
        for block in &mut self.blocks {
            let (Block::Table(table) | Block::Standings(table)) = block else { continue };
            for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells) {
                if let Cell::Name { name, has_crown, .. } = cell {
                    *has_crown = name == champion;
                }
            }
        }
    }

    /// Its own, and an invite's.
    pub(crate) fn all_offers(&self) -> impl Iterator<Item = &Offer> {
        self.offers.iter().chain(self.invite().into_iter().flat_map(|invite| &invite.offers))
    }

    pub(crate) fn offers(&self, action: Action) -> bool {
        self.all_offers().any(|offer| offer.action == action)
    }

    fn actions(&self) -> impl Iterator<Item = Action> {
        self.offers.iter().map(|offer| offer.action).chain(self.blocks.iter().flat_map(Block::actions))
    }
}

/// For each kind of block that a screen has at most one of.
macro_rules! finders {
    ($($name:ident: $variant:ident -> $found:ty;)*) => {
        impl Description {
            $(pub fn $name(&self) -> Option<&$found> {
                self.blocks.iter().find_map(|block| match block {
                    Block::$variant(found) => Some::<&$found>(found),
                    _ => None,
                })
            })*
        }
    };
}

finders! {
    list: List -> [Item];
    form: Form -> [Item];
    cards: Cards -> [Card];
    tabs: Tabs -> [Offer];
    index: Index -> [Offer];
    entry: Entry -> Entry;
    invite: Invite -> Invite;
    chat: Chat -> ChatLog;
    standings: Standings -> Table;
    controls: Controls -> Controls;
    field: Field -> &'static str;
}

impl Kind {
    pub(crate) fn hides_all(self) -> bool {
        !matches!(self, Self::Dialog | Self::Line)
    }
}
