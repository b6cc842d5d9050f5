//! How each game looks, sounds and is handled.

mod any_view;
mod art;
mod bombs;
mod catalog;
mod cycles;
mod easing;
mod field;
mod fleet;
mod invaders;
mod life;
mod maze;
mod party;
mod pong;
mod raid;
#[cfg(test)]
mod rehearsal;
mod rumble;
mod shooter;
#[cfg(test)]
mod tests;
mod view;

pub(crate) use self::any_view::AnyView;
pub(crate) use self::catalog::{KnownGame, all, find};
pub(crate) use self::easing::Mover;
pub(crate) use self::view::{Cast, InputContext, Scene, View, Viewer, Work};
