//! A twist is one rule changed for one match.

use std::str::FromStr;

use crate::{OptionSpec, Setup};

/// A game's twists, as [`twists!`] declares them.
pub(crate) trait Twists: FromStr {
    const OPTION: OptionSpec;

    fn chosen(setup: &Setup) -> Option<Self> {
        setup.text(Self::OPTION.name).parse().ok()
    }
}

/// Declares `Twist`. No two games' twists have one name, since each has words of its own.
macro_rules! twists {
    ($($(#[$about:meta])* $twist:ident = $name:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[derive(strum::EnumString, strum::IntoStaticStr)]
        pub enum Twist {
            $($(#[$about])* #[serde(rename = $name)] #[strum(serialize = $name)] $twist,)+
        }

        impl $crate::games::party::Twists for Twist {
            const OPTION: $crate::OptionSpec =
                $crate::OptionSpec::extra("twist", &["none", "random", $($name),+]);
        }
    };
}
pub(crate) use twists;
