//! The games' rules.

pub mod bombs;
pub mod cycles;
pub mod fleet;
pub mod invaders;
pub mod life;
pub mod maze;
pub mod party;
pub mod pong;
pub mod raid;
pub mod rumble;
pub mod shooter;

use crate::Rules;

/// Every game, in the order of the menus.
pub static ALL: &[Rules] = &[
    Rules::of::<pong::Pong>(),
    Rules::of::<maze::Maze>(),
    Rules::of::<shooter::Shooter>(),
    Rules::of::<invaders::Invaders>(),
    Rules::of::<life::Life>(),
    Rules::of::<rumble::Rumble>(),
    Rules::of::<cycles::Cycles>(),
    Rules::of::<bombs::Bombs>(),
    Rules::of::<raid::Raid>(),
];

pub fn find(name: &str) -> Option<&'static Rules> {
    ALL.iter().find(|rules| rules.info.is_named(name))
}

/// For a command line. An error lists the games that there are.
pub fn named(name: &str) -> Result<&'static crate::Info, String> {
    let found = find(name).map(|rules| &rules.info);
    found.ok_or_else(|| format!("there is no such game; the games are {}", names()))
}

/// The games' names, for a message that lists them.
pub fn names() -> String {
    ALL.iter().map(|rules| rules.info.name).collect::<Vec<_>>().join(", ")
}
