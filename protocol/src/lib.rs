//! What arcade's server and client must agree on: the messages, their encoding, the games' rules and
//! the replay format. Nothing here does I/O or reads a clock.

pub mod codec;
pub mod datagram;
pub mod door;
pub mod evening;
pub mod games;
pub mod group;
pub mod relay;
pub mod replay;
pub mod tunnel;

mod authority;
mod buttons;
mod dice;
mod feat;
mod game;
mod household;
mod identity;
mod info;
mod message;
mod notice;
mod options;
mod ranges;
mod registry;
mod room;
mod scores;
mod seat;
mod snapshot_datagram;
mod stalls;
mod teams;
mod text;
mod tick;

pub use authority::{Authority, BadAuthority};
pub use buttons::Buttons;
pub use dice::{Dice, Seed};
pub use evening::Hold;
pub use feat::{CupRound, Feat};
pub use game::{Game, OldLayout};
pub use household::{household, is_keyed, keyed_caller, pooled};
pub use identity::{BadRoomCode, Fingerprint, MemberId, RoomCode, Token};
pub use info::{Contest, Info, Setup};
pub use message::{
    ACK_EVERY_SNAPSHOTS, ClientMessage, Held, Hello, PING_EVERY, Reaction, ServerMessage, Snapshot, VERSION,
};
pub use notice::{Code, Notice};
pub use options::{Kind, OptionError, OptionSpec, Options};
pub use ranges::{is_local_name, is_private, is_public};
pub use registry::{Decoder, Match, Rules, World};
pub use room::{
    MatchResult, MemberView, Phase, PlayerSummary, RoomSummary, RoomView, Saving, SeatView, Standing,
    TournamentView,
};
pub use scores::{HighScore, HighScores, PastMatch, PlayerResult, Rating, Receipt, Rivalry, Scores};
pub use seat::{Level, Outcome, Seat};
pub use snapshot_datagram::{unwrap_snapshot, wrap_snapshot};
pub use stalls::Stalls;
pub use teams::Teams;
pub use text::{BadName, MAX_CHAT_CHARS, Name, decode_text, excerpt, innermost, printable};
pub use tick::{HEARTBEAT_TICKS, TICK, TICKS_PER_SECOND, Tick};
