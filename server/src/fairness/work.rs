//! All that the server does for someone, and its price: time on the reference core of `docs/reference/performance.md`.

use std::time::Duration;

use arcade_protocol::ClientMessage;

#[derive(Clone, Copy)]
pub(crate) enum Work {
    /// Accepting a connection and reading its request.
    Connection,
    /// Mostly signing, with the P-384 key that a server makes for itself.
    TlsHandshake,
    /// Answering a browser's offer, with the DTLS handshake that follows.
    DataChannel,
    /// Reading the database. That is another thread's time, but everyone's scores wait for it.
    Query,
    Metrics,
    /// Having waited for a turn.
    Chore,
    /// These four have a number of bytes.
    Reading(usize),
    Encoding(usize),
    Writing(usize),
    /// No work for the server, but other people's bandwidth. At this price a share buys 2 MB a second.
    Imposing(usize),
    /// Of so many bytes: one of the page's files, and the whole list of rooms.
    Download(usize),
    Listing(usize),
    /// Finding a free name that is like one of so many bytes, among the most namesakes that it tries.
    Naming(usize),
    /// Checking a game's options, laying out its match, or listing the lobby's rooms.
    SettingUp,
    Describing,
    /// Looking over so many rooms, members or connections.
    Searching(usize),
    Tick {
        bots: usize,
    },
    /// These four are only for a game with a bulk.
    Cells(u32),
    Packing,
    BotCommand,
    /// One that is refused, or has to wait, may have been read to its end twice and packed again.
    CommandSetAside,
}

impl Work {
    /// Apart from reading it, searching, and whatever it has sent or the game do.
    pub(crate) fn of(request: &ClientMessage) -> Self {
        use ClientMessage::{
            Choose, Claim, Create, CupGames, Find, Hello, Join, Leave, Ready, Rename, Start, WatchOnly,
        };
        match request {
            Hello(arcade_protocol::Hello { name, .. }) | Rename { name } | Claim { name } => {
                Self::Naming(name.len())
            }
            Find { .. }
            | Create { .. }
            | Join { .. }
            | Choose { .. }
            | CupGames { .. }
            | Start { .. }
            | Ready { .. }
            | Leave
            | WatchOnly => Self::SettingUp,
            _ => Self::Describing,
        }
    }

    pub(crate) fn price(self) -> Duration {
        const MICRO: usize = 1000;
        let nanos = match self {
            Self::Connection => 100 * MICRO,
            Self::TlsHandshake => 1500 * MICRO,
            Self::DataChannel => 2000 * MICRO,
            Self::Query => 4000 * MICRO,
            Self::Metrics => 1000 * MICRO,
            Self::Chore => 5 * MICRO,
            Self::Reading(bytes) => 4 * MICRO + 30 * bytes,
            Self::Encoding(bytes) => 10 * bytes,
            Self::Writing(bytes) => 10 * MICRO + 2 * bytes,
            Self::Imposing(bytes) => 125 * bytes,
            Self::Download(bytes) => 12 * bytes,
            Self::Listing(bytes) => 25 * bytes,
            Self::Naming(bytes) => 70 * MICRO + 18 * MICRO * bytes.min(128),
            Self::SettingUp => 250 * MICRO,
            Self::Describing => 10 * MICRO,
            Self::Searching(count) => 150 * count,
            Self::Tick { bots } => 2 * MICRO * (1 + bots),
            Self::Cells(count) => 30 * count as usize,
            Self::Packing => 500 * MICRO,
            Self::BotCommand => 2500 * MICRO,
            Self::CommandSetAside => 2000 * MICRO,
        };
        Duration::from_nanos(nanos as u64)
    }
}
