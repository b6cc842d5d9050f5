//! Sound effects and music, synthesised as they play.
//!
//! `effects` and `tunes` are written in the notation of `score`, `synth` turns notes into samples and
//! `mixer` adds them up. A driver takes the sum to a speaker.

mod effects;
mod mixer;
mod score;
mod synth;
mod tunes;

pub use self::mixer::Mixer;
pub use self::synth::{RATE, samples};
