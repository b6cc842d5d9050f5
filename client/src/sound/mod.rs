//! Sound effects and music, synthesised as they play.
//!
//! `effects` and `tunes` are written in the notation of `score`, `synth` turns notes into samples and
//! `mixer` adds them up; all of that is plain state. `speaker` runs it on a thread that feeds `output`.

mod effects;
mod mixer;
mod output;
mod score;
mod speaker;
mod synth;
mod tunes;

pub use effects::Cue;
pub(crate) use speaker::Speaker;
pub use tunes::Tune;
