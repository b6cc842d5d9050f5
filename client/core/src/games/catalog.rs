//! The games that this client has.

use std::sync::LazyLock;

use arcade_protocol::codec::Payload;
use arcade_protocol::{Buttons, Game, Options, Rules, Seat, games};

use super::any_view::{AnyView, erased, pack};
use super::view::View;
use super::{bombs, cycles, invaders, life, maze, pong, raid, rumble, shooter};
use crate::description::Action;
use crate::events::{Key, Tune};
use crate::input::{Steering, Thumb};
use crate::picture::Picture;
use crate::storage::Storage;
use crate::words::Words;

static ALL: LazyLock<Vec<KnownGame>> = LazyLock::new(|| {
    let games = [
        KnownGame::of::<rumble::RumbleView>(),
        KnownGame::of::<cycles::CyclesView>(),
        KnownGame::of::<bombs::BombsView>(),
        KnownGame::of::<raid::RaidView>(),
        KnownGame::of::<pong::PongView>(),
        KnownGame::of::<maze::MazeView>(),
        KnownGame::of::<shooter::ShooterView>(),
        KnownGame::of::<invaders::InvadersView>(),
        KnownGame::of::<life::LifeView>(),
    ];
    games.into_iter().flatten().collect()
});

/// In the order of the menus, and never empty.
pub(crate) fn all() -> &'static [KnownGame] {
    &ALL
}

/// The first that is a match between two.
pub(crate) fn for_two() -> &'static KnownGame {
    ALL.iter().find(|game| game.rules.info.seats == (2..=2)).unwrap_or(&ALL[0])
}

pub(crate) fn find(name: &str) -> Option<&'static KnownGame> {
    ALL.iter().find(|game| game.rules.info.is_named(name))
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
    pub(crate) tool_keys: &'static [(Key, Action)],
    pub(crate) ticks_per_frame: u32,
    pub(crate) new_view: fn() -> Box<dyn AnyView>,
    pub(crate) piece: fn(Seat) -> Picture,
    pub(crate) applies: fn(&str, &Options) -> bool,
    pub(crate) open: Open,
}

impl KnownGame {
    fn of<V: View>() -> Option<Self> {
        Some(Self {
            rules: games::find(V::Game::INFO.name)?,
            steering: V::STEERING,
            thumb: V::THUMB,
            fires: V::FIRES,
            tune: V::TUNE,
            extra_keys: V::EXTRA_KEYS,
            counts_down_in_middle: V::COUNTS_DOWN_IN_MIDDLE,
            uses_mouse: V::USES_MOUSE,
            tool_keys: V::TOOL_KEYS,
            ticks_per_frame: V::TICKS_PER_FRAME,
            new_view: erased::<V>,
            piece: V::piece,
            applies: V::applies,
            open: |path, options, storage, words| {
                V::open(path, options, storage, words).map(|commands| pack(&commands))
            },
        })
    }

    pub(crate) fn name(&self) -> &'static str {
        self.rules.info.name
    }
}
