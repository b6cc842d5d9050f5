//! How each game looks, sounds and is handled.

mod any_view;
mod art;
mod bombs;
mod catalog;
mod cycles;
mod easing;
mod field;
#[cfg(test)]
mod flash_tests;
mod fleet;
mod footage;
mod invaders;
mod life;
mod maze;
mod party;
mod pickups;
mod pong;
mod raid;
#[cfg(test)]
mod rehearsal;
mod rumble;
mod ships;
mod shooter;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use self::any_view::{AnyView, Showing};
pub(crate) use self::catalog::{KnownGame, all, find, for_two};
pub(crate) use self::easing::Mover;
pub(crate) use self::footage::Footage;
pub(crate) use self::view::{Cast, Deed, InputContext, Scene, View, Viewer, Work};
