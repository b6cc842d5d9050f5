//! Layout 1, which had no teams, twists or help.

use serde::Deserialize;

use super::{Fall, Stakes};
use crate::{Seat, Teams};

/// Declares a struct as it was, and how it becomes the one of that name in the module above.
macro_rules! formerly {
    ($name:ident { $($field:ident: $old:ty),+ $(,)? } gains { $($new:ident: $value:expr),* $(,)? }) => {
        #[derive(serde::Deserialize)]
        pub(in crate::games) struct $name {
            $($field: $old),+
        }

        impl From<$name> for super::$name {
            fn from(old: $name) -> Self {
                Self { $($field: old.$field.into(),)+ $($new: $value),* }
            }
        }
    };
}
pub(in crate::games) use formerly;

/// A list of what has changed.
#[derive(Deserialize)]
pub(in crate::games) struct Each<T>(Vec<T>);

impl<Old: Into<New>, New> From<Each<Old>> for Vec<New> {
    fn from(list: Each<Old>) -> Self {
        list.0.into_iter().map(Old::into).collect()
    }
}

formerly!(Bout {
    round: u8,
    stakes: Stakes,
    clock: u16,
    decided: Option<u16>,
    winner: Option<Seat>,
    ticks_left: u16,
    luck: u16,
    falls: u16,
    players: Each<Contender>,
} gains { team_size: Teams::NONE, helps: false, leader: None });

formerly!(Contender { score: i32, fall: Option<Fall> } gains { help: Default::default() });
