//! What a host can decide.

mod page;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use arcade_protocol::codec::MAX_COMMAND_BYTES;
use ipnet::IpNet;

pub(crate) use self::page::{Content, Remedy};
pub use self::page::{Invitation, Occasion, Page, PageFile, PageWords};

#[derive(Clone, Default)]
pub struct Config {
    /// Where the database, the bans and the server's own certificate are kept.
    pub folder: PathBuf,
    pub admission: Admission,
    pub password: Option<String>,
    pub limits: Limits,
    /// A certificate chain and its key, as PEM files, in place of the server's own.
    pub certificate: Option<(PathBuf, PathBuf)>,
    /// Takes plain text only from this machine.
    pub require_tls: bool,
    /// Web pages that may open a WebSocket, such as `https://example.org`.
    pub origins: Vec<String>,
    /// Proxies whose `X-Forwarded-For` is believed.
    pub proxies: Vec<IpNet>,
    /// Sends every tick to everyone, for comparison with servers that do.
    pub every_tick: bool,
    pub page: Option<Arc<Page>>,
    /// The sub-path that a proxy publishes this server under, in case it passes that on: empty, or like `/arcade`.
    pub public_path: String,
    /// Where that proxy has the page. It ends in a slash.
    pub public_link: Option<String>,
}

/// Who may come in, apart from any password.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Admission {
    /// Anyone. The server is nobody's own.
    #[default]
    Public,
    /// Anyone, to a server that has a host.
    Open,
    /// Those who have a room's code, those whom the host lets in, and those who have been in before.
    ByInvite,
}

/// Each default is well above what real use needs.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub connections: u32,
    pub per_address: u32,
    pub rooms: u32,
    /// In one room, counting everyone without a seat.
    pub spectators: u32,
    /// Can only tighten the protocol's own limit.
    pub message_bytes: u32,
    pub messages_per_second: u32,
    pub chats_per_minute: u32,
    /// From connecting to saying hello.
    pub handshake: Duration,
    /// Without a message or an answer to a ping.
    pub idle: Duration,
}

impl Config {
    pub fn needs_invite(&self) -> bool {
        self.admission == Admission::ByInvite
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: 5000,
            per_address: 128,
            rooms: 2000,
            spectators: 2500,
            message_bytes: MAX_COMMAND_BYTES as u32,
            messages_per_second: 200,
            chats_per_minute: 40,
            handshake: Duration::from_secs(10),
            idle: Duration::from_secs(120),
        }
    }
}
