//! Making a remote match feel local, for any game.
//!
//! [`Confirmed`] is what the server has said. A player's [`Predictor`] runs ahead of it and a spectator's
//! [`Playout`] a little behind, each on a steered [`clock::Clock`].

mod clock;
mod confirmed;
mod playout;
mod predictor;
mod remote;
mod steadiness;
mod transcript;

pub(crate) use self::confirmed::{Confirmed, Moment};
pub(crate) use self::playout::Playout;
pub(crate) use self::predictor::{Hands, Predictor};
pub(crate) use self::remote::Remote;
pub(crate) use self::transcript::Transcript;
