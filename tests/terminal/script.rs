//! A program that speaks JSON to a server, as the manual describes.

use std::net::TcpStream;
use std::time::Instant;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, Message, WebSocket};

use crate::PATIENCE;

pub(crate) struct Script {
    socket: WebSocket<TcpStream>,
    /// Everything that it has been sent.
    pub(crate) heard: String,
}

impl Script {
    /// `hello` needs no version.
    pub(crate) fn greet(address: &str, mut hello: Value) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let request = ClientRequestBuilder::new(format!("ws://{address}/ws").parse().unwrap());
        let (socket, _) = tungstenite::client(request.with_sub_protocol("arcade.v1.json"), stream).unwrap();
        hello["version"] = 1.into();
        let mut script = Self { socket, heard: String::new() };
        script.send(json!({"hello": hello}));
        script
    }

    pub(crate) fn send(&mut self, message: Value) {
        self.socket.send(Message::text(message.to_string())).unwrap();
    }

    /// The fields of the next message of this kind.
    #[track_caller]
    pub(crate) fn next(&mut self, kind: &str) -> Value {
        self.until(kind, |_| true)
    }

    #[track_caller]
    pub(crate) fn until(&mut self, kind: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let start = Instant::now();
        loop {
            // Pings keep the socket from timing out.
            assert!(start.elapsed() < PATIENCE, "no {kind}, after {:.2000}", self.heard);
            let frame = self
                .socket
                .read()
                .unwrap_or_else(|error| panic!("no {kind}: {error}, after {:.2000}", self.heard));
            let Message::Text(text) = frame else { continue };
            self.heard += &text;
            if let Some(fields) =
                serde_json::from_str::<Value>(&text).unwrap().get(kind).filter(|it| is_wanted(it))
            {
                return fields.clone();
            }
        }
    }
}
