//! What arcade's server and client must agree on: the messages, their encoding, the games' rules and
//! the replay format. Nothing here does I/O or reads a clock.

pub mod codec;
pub mod games;
pub mod replay;

mod buttons;
mod game;
mod identity;
mod message;
mod notice;
mod options;
mod registry;
mod room;
mod scores;
mod text;
mod tick;

pub use buttons::Buttons;
pub use game::{Contest, Dice, Game, Info, Level, Outcome, Seat, Seed};
pub use identity::{BadRoomCode, Fingerprint, RoomCode, Token};
pub use message::{ClientMessage, Held, Hello, Reaction, ServerMessage, Snapshot, VERSION};
pub use notice::{Code, Notice};
pub use options::{Kind, OptionError, OptionSpec, Options, Setup};
pub use registry::{Match, Rules, World};
pub use room::{
    Hold, MatchResult, MemberId, MemberView, Phase, PlayerResult, PlayerSummary, RoomSummary, RoomView,
    Saving, SeatView, Standing, TournamentView,
};
pub use scores::{HighScore, HighScores, PastMatch, Rating, Receipt, Rivalry, Scores};
pub use text::{BadName, MAX_CHAT_CHARS, Name, printable};
pub use tick::{TICK, TICKS_PER_SECOND, Tick};
