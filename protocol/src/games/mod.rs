//! The games' rules.

pub mod life;
pub mod pong;

use crate::Rules;

/// Every game, in the order of the menus.
pub static ALL: &[Rules] = &[Rules::of::<pong::Pong>(), Rules::of::<life::Life>()];

pub fn find(name: &str) -> Option<&'static Rules> {
    ALL.iter().find(|rules| rules.info.name.eq_ignore_ascii_case(name.trim()))
}

/// The games' names, for a message that lists them.
pub fn names() -> String {
    ALL.iter().map(|rules| rules.info.name).collect::<Vec<_>>().join(", ")
}
