//! The games that this client has.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use arcade_protocol::codec::Payload;
use arcade_protocol::{Buttons, Decoder, Game, Options, Rules, games};

use super::any_view::{AnyView, erased, pack};
use super::view::View;
use super::{bombs, cycles, invaders, life, maze, pong, raid, rumble, shooter};
use crate::events::{Key, Tune};
use crate::input::{Steering, Thumb};
use crate::storage::Storage;
use crate::words::Words;

static ALL: LazyLock<Vec<KnownGame>> = LazyLock::new(|| {
    let games = [
        listed::<pong::PongView>(),
        listed::<maze::MazeView>(),
        listed::<shooter::ShooterView>(),
        listed::<invaders::InvadersView>(),
        listed::<life::LifeView>(),
        listed::<rumble::RumbleView>(),
        listed::<cycles::CyclesView>(),
        listed::<bombs::BombsView>(),
        listed::<raid::RaidView>(),
    ];
    games.into_iter().flatten().collect()
});

/// With the rules from the protocol's list. `Rules::of` would compile them all a second time.
fn listed<V: View>() -> Option<KnownGame> {
    games::find(V::Game::INFO.name).map(KnownGame::of::<V>)
}

/// In the order of the menus, and never empty.
#[derive(Clone, Copy)]
pub struct Catalog(pub(crate) &'static [KnownGame]);

impl Default for Catalog {
    fn default() -> Self {
        Self(&ALL)
    }
}

impl Catalog {
    pub(crate) fn find(self, name: &str) -> Option<&'static KnownGame> {
        self.0.iter().find(|game| game.rules.info.is_named(name))
    }

    /// `None` if the game, or that layout of it, is from a newer version.
    pub(crate) fn find_layout(self, name: &str, layout: u16) -> Option<(&'static KnownGame, Decoder)> {
        let game = self.find(name)?;
        Some((game, game.rules.decoder(layout)?))
    }

    pub(crate) fn names(self) -> Vec<&'static str> {
        self.0.iter().map(KnownGame::name).collect()
    }

    /// Something about each game's rules, to tell a server.
    pub(crate) fn by_name<T>(self, about: impl Fn(&Rules) -> T) -> BTreeMap<String, T> {
        self.0.iter().map(|game| (game.name().to_owned(), about(game.rules))).collect()
    }
}

type Open = fn(&str, &mut Options, &dyn Storage, &Words) -> Result<Vec<Payload>, String>;

/// A game that this client can show.
pub(crate) struct KnownGame {
    pub(crate) rules: &'static Rules,
    pub(crate) steering: Steering,
    pub(crate) thumb: Thumb,
    pub(crate) fires: bool,
    pub(crate) tune: Tune,
    pub(crate) extra_keys: &'static [(Key, Buttons)],
    pub(crate) counts_down_in_middle: bool,
    pub(crate) uses_mouse: bool,
    pub(crate) ticks_per_frame: u32,
    pub(crate) new_view: fn() -> Box<dyn AnyView>,
    pub(crate) applies: fn(&str, &Options) -> bool,
    pub(crate) open: Open,
}

impl KnownGame {
    pub(crate) const fn of<V: View>(rules: &'static Rules) -> Self {
        Self {
            rules,
            steering: V::STEERING,
            thumb: V::THUMB,
            fires: V::FIRES,
            tune: V::TUNE,
            extra_keys: V::EXTRA_KEYS,
            counts_down_in_middle: V::COUNTS_DOWN_IN_MIDDLE,
            uses_mouse: V::USES_MOUSE,
            ticks_per_frame: V::TICKS_PER_FRAME,
            new_view: erased::<V>,
            applies: V::applies,
            open: |path, options, storage, words| {
                V::open(path, options, storage, words).map(|commands| pack(&commands))
            },
        }
    }

    pub(crate) fn name(&self) -> &'static str {
        self.rules.info.name
    }
}
