//! What arcade's server and client share of the outside world: sealed datagrams, QUIC through a relay,
//! WebRTC, announcements on the LAN, rate limits, and reading and writing files safely.

pub mod guest;
pub mod host;
pub mod lending;
pub mod nearby;
pub mod pipe;
pub mod quic;
pub mod sealed;
pub mod stun;
pub mod tls;
pub mod versioned;
pub mod webrtc;
pub mod whole_file;

mod bucket;
mod congestion;
mod diagnosis;
mod endpoint;
mod own_relay;
mod resolver;

use std::net::SocketAddr;

use tokio::io::{AsyncRead, AsyncWrite};

pub use self::bucket::{Bucket, Rate};

pub type Stream = Box<dyn Io>;

pub trait Io: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Io for T {}

pub fn random<const N: usize>() -> std::io::Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| std::io::Error::other(error.to_string()))?;
    Ok(bytes)
}

/// A socket for both families gives IPv4 addresses in IPv6's form.
pub(crate) fn canonical(address: SocketAddr) -> SocketAddr {
    SocketAddr::new(address.ip().to_canonical(), address.port())
}

/// The libraries for TLS and HTTP panic if the clock is before 1970.
pub fn check_clock() -> std::io::Result<()> {
    let wrong = |_| std::io::Error::other("this machine's clock is before 1970; set it");
    std::time::SystemTime::UNIX_EPOCH.elapsed().map(drop).map_err(wrong)
}
