//! A WebSocket as a plain stream of bytes. Through one, a terminal that was given a link does TLS with the server
//! itself, whatever is in between.

use std::future::ready;
use std::io;
use std::time::Instant;

use bytes::Bytes;
use futures_util::{SinkExt, StreamExt, TryStreamExt};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_util::io::{CopyToBytes, SinkWriter, StreamReader};

use crate::{Bucket, Rate, Stream};

/// In a WebSocket's request it asks for a pipe, and in the answer it grants one.
pub const HEADER: &str = "arcade-pipe";
/// In the request inside the pipe: the link's code.
pub const CODE_HEADER: &str = "arcade-code";
/// In the answer to that, if the code opens the door: invites that may be quicker than the link.
pub const SHORTCUTS_HEADER: &str = "arcade-shortcuts";
/// Among those: the address that was dialled takes TLS itself.
pub const SAME_ADDRESS: &str = ".";

/// rustls writes at most 64 KiB at once.
const MAX_MESSAGE_BYTES: usize = 128 << 10;

/// `unread` is what was read past the handshake. The pieces are charged to nobody, so the stream ends if they come
/// far faster than the messages in them may.
pub async fn accept(stream: Stream, unread: Vec<u8>, messages_per_second: u32) -> Stream {
    let config = WebSocketConfig::default()
        .read_buffer_size(4 << 10)
        .write_buffer_size(0)
        .max_message_size(Some(MAX_MESSAGE_BYTES))
        .max_frame_size(Some(MAX_MESSAGE_BYTES));
    let socket = WebSocketStream::from_partially_read(stream, unread, Role::Server, Some(config)).await;
    let (most, mut pieces, began) = (4 * u64::from(messages_per_second), Bucket::default(), Instant::now());
    over(socket, move || pieces.try_add(1, Rate::per_second(most, 4 * most), began.elapsed()))
}

pub fn open(socket: WebSocketStream<Stream>) -> Stream {
    over(socket, || true)
}

fn over(socket: WebSocketStream<Stream>, mut takes_more: impl FnMut() -> bool + Send + 'static) -> Stream {
    let (sink, messages) = socket.split();
    let pieces = messages
        .try_take_while(move |_| ready(Ok(takes_more())))
        .try_filter(|message| ready(message.is_binary()))
        .map_ok(Message::into_data)
        .map_err(io::Error::other);
    let sink = sink.with(|piece: Bytes| ready(Ok::<_, Error>(Message::Binary(piece))));
    let writer = SinkWriter::new(CopyToBytes::new(sink.sink_map_err(io::Error::other)));
    Box::new(tokio::io::join(StreamReader::new(pieces), writer))
}
