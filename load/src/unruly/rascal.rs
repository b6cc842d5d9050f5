//! One unruly client, and its ways into the server.

use std::rc::Rc;
use std::sync::Arc;

use arcade_protocol::{ClientMessage, Dice, Hello, RoomCode, Token};

use crate::socket::Socket;
use crate::subject::{Origin, Subject};

pub(super) struct Rascal {
    pub(super) subject: Arc<Subject>,
    pub(super) stage: RoomCode,
    pub(super) dice: Dice,
    /// The rooms that it has left open, each with the token that holds a place there. Oldest first.
    pub(super) hoard: Vec<(Token, RoomCode)>,
    /// The honest clients'.
    rooms: Vec<RoomCode>,
}

impl Rascal {
    pub(super) fn new(subject: Arc<Subject>, rooms: Vec<RoomCode>, stage: RoomCode, seed: u64) -> Self {
        Self { subject, stage, dice: Dice::new(seed.into()), hoard: Vec::new(), rooms }
    }

    pub(super) async fn watch(&mut self) -> anyhow::Result<Socket> {
        let join = self.join_any();
        Ok(self.enter(None, join).await?.0)
    }

    /// With no rules of its own, it is sent every tick.
    pub(super) async fn enter(
        &self,
        token: Option<Token>,
        request: ClientMessage,
    ) -> anyhow::Result<(Socket, RoomCode)> {
        let hello = Hello { token, ..Hello::new("rascal") };
        Socket::enter(&self.subject, Origin::Unruly, Rc::default(), &[ClientMessage::Hello(hello), request])
            .await
    }

    pub(super) fn join_any(&mut self) -> ClientMessage {
        let room = self.dice.roll(0..self.rooms.len() as i32);
        ClientMessage::Join { code: self.rooms[room as usize], people: 0 }
    }

    /// Always the same room, so that its players bear the brunt.
    pub(super) fn join_first(&self) -> ClientMessage {
        ClientMessage::Join { code: self.rooms[0], people: 0 }
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.dice.roll(0..choices.len() as i32) as usize]
    }
}

/// `options` are as `--set` takes them, with spaces between.
pub(super) fn create(game: &str, options: &str, people: u8) -> ClientMessage {
    let options = arcade_protocol::Options::from_pairs(options);
    ClientMessage::Create { game: game.into(), options, people, private: false }
}
