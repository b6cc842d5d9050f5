//! A small blocking client that speaks the protocol and has no screen.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Instant;

use arcade_net::sealed::{self, Offer};
use arcade_protocol::codec::{self, Format};
use arcade_protocol::{ClientMessage, Hello, Notice, Options, RoomCode, ServerMessage, Token};
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, HandshakeError, Message, WebSocket};

use crate::PATIENCE;
use crate::served::Served;

/// It answers pings and acknowledges snapshots only while it is being read.
pub(crate) struct Peer<S = TcpStream> {
    pub(crate) socket: WebSocket<S>,
    /// From its welcome.
    pub(crate) token: Option<Token>,
    /// From the handshake.
    pub(crate) offer: Option<Offer>,
    format: Format,
}

impl Peer {
    /// Connects and is welcomed.
    pub(crate) fn named(served: &Served, name: &str) -> Self {
        Self::open(served).greet(Hello::new(name)).unwrap()
    }

    /// Connects, and has not said hello yet.
    pub(crate) fn open(served: &Served) -> Self {
        Self::over(served.dial(), Format::Binary, &[]).unwrap()
    }

    /// Connects as a proxy would on behalf of `address`, and has not said hello yet.
    pub(crate) fn proxied(served: &Served, address: &str) -> Result<Self, Notice> {
        Self::over(served.dial(), Format::Binary, &[("X-Forwarded-For", address)])
    }
}

impl<S: Read + Write> Peer<S> {
    /// The WebSocket handshake, or why it was refused.
    pub(crate) fn over(stream: S, format: Format, headers: &[(&str, &str)]) -> Result<Self, Notice> {
        let request = ClientRequestBuilder::new("ws://localhost/ws".parse().unwrap());
        let request =
            headers.iter().fold(request, |request, &(name, value)| request.with_header(name, value));
        match tungstenite::client(request.with_sub_protocol(format.subprotocol()), stream) {
            Ok((socket, response)) => {
                let offer = response
                    .headers()
                    .get(sealed::HEADER)
                    .and_then(|offer| Offer::from_header(offer.as_bytes()));
                Ok(Self { socket, token: None, offer, format })
            }
            Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(serde_json::from_slice(response.headers()["arcade-notice"].as_bytes()).unwrap())
            }
            Err(error) => panic!("{error}"),
        }
    }

    pub(crate) fn greet(mut self, hello: Hello) -> Result<Self, Notice> {
        self.send(ClientMessage::Hello(hello));
        match self.next() {
            ServerMessage::Welcome { token, .. } => Ok(Self { token: Some(token), ..self }),
            ServerMessage::Goodbye(why) => Err(why),
            other => panic!("{other:?} in place of a welcome"),
        }
    }

    pub(crate) fn send(&mut self, message: ClientMessage) {
        self.socket.send(self.frame(&message)).unwrap();
    }

    /// Takes a seat at `game`, in a room that starts once it is full.
    pub(crate) fn find(&mut self, game: &str, options: &[(&str, &str)]) -> Result<RoomCode, Notice> {
        let mut chosen = Options::default();
        options.iter().for_each(|(name, value)| chosen.set(name, value));
        self.enter(ClientMessage::Find { game: game.to_owned(), options: chosen, people: 1, private: false })
    }

    /// Sends a request for a place in a room, and waits for its answer.
    pub(crate) fn enter(&mut self, request: ClientMessage) -> Result<RoomCode, Notice> {
        self.send(request);
        self.until(|message| match message {
            ServerMessage::Entered { code, .. } => Some(Ok(code)),
            ServerMessage::Refused(why) => Some(Err(why)),
            _ => None,
        })
    }

    pub(crate) fn refusal(&mut self) -> Notice {
        self.until(|message| if let ServerMessage::Refused(why) = message { Some(why) } else { None })
    }

    pub(crate) fn goodbye(&mut self) -> Notice {
        self.until(|message| if let ServerMessage::Goodbye(why) = message { Some(why) } else { None })
    }

    pub(crate) fn assert_is_served(&mut self) {
        self.send(ClientMessage::Ping { nonce: 7 });
        self.until(|message| (message == ServerMessage::Pong { nonce: 7 }).then_some(()));
    }

    /// Reads until `pick` takes a message.
    pub(crate) fn until<T>(&mut self, mut pick: impl FnMut(ServerMessage) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            let message = self.next();
            assert!(start.elapsed() < PATIENCE, "gave up waiting, at {message:?}");
            if let Some(picked) = pick(message) {
                return picked;
            }
        }
    }

    pub(crate) fn next(&mut self) -> ServerMessage {
        let start = Instant::now();
        let message = loop {
            assert!(start.elapsed() < PATIENCE, "the server sends nothing but pings");
            if let (frame @ Message::Binary(_), Format::Binary) | (frame @ Message::Text(_), Format::Json) =
                (self.socket.read().unwrap(), self.format)
            {
                break codec::decode(self.format, &frame.into_data()).unwrap().unwrap();
            }
        };
        if let ServerMessage::Snapshot(snapshot) = &message {
            // The server may have hung up already, with its goodbye still to be read.
            let _ = self.socket.send(self.frame(&ClientMessage::Ack { seen: snapshot.tick }));
        }
        message
    }

    fn frame(&self, message: &ClientMessage) -> Message {
        let bytes = codec::encode(self.format, message);
        match self.format {
            Format::Binary => Message::binary(bytes),
            Format::Json => Message::text(String::from_utf8(bytes).unwrap()),
        }
    }
}
