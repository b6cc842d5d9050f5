//! A snapshot as a datagram.

use crate::codec::{self, Format};
use crate::{ServerMessage, Snapshot, Tick};

/// A server's datagram: the tick of the snapshot that it sent before this one, and then the message. An
/// empty datagram only shows that the way is open.
pub fn wrap_snapshot(previous: Tick, message: &[u8]) -> Vec<u8> {
    [&previous.0.to_le_bytes(), message].concat()
}

/// `None` if there is no snapshot in it.
pub fn unwrap_snapshot(datagram: &[u8]) -> Option<(Tick, Snapshot)> {
    let (previous, message) = datagram.split_first_chunk()?;
    let Ok(Some(ServerMessage::Snapshot(snapshot))) = codec::decode(Format::Binary, message) else {
        return None;
    };
    Some((Tick(u32::from_le_bytes(*previous)), snapshot))
}
