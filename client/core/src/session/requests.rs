//! What the user has asked of a server, and what is still to be asked for when its moment comes.

use std::time::Duration;

use arcade_protocol::codec::Payload;
use arcade_protocol::{ClientMessage, Contest, Phase, RoomCode};

use super::{Connection, Destination, GameChoice, Party, Sequel};

/// Well within the time after which a leader is taken to be idle.
const ACTIVE_EVERY: Duration = Duration::from_secs(5);

pub(super) struct Requests {
    /// What to ask for on being welcomed, the first time and after each break in the connection.
    pub(super) destination: Destination,
    /// Whether we have come to join the host, and have yet to hear where they are.
    pub(super) seeks_host: bool,
    /// Whether the server has yet to answer `destination`.
    pub(super) is_asking: bool,
    /// The last game that we asked for ourselves.
    choice: Option<GameChoice>,
    /// The rounds of a cup that we came to host, if a room was found held for us.
    wanted_cup: Option<u32>,
    /// Whether we have made our room private, and its code has yet to be changed.
    wants_new_code: bool,
    /// When the server last heard that the leader is not idle.
    active_at: Duration,
}

impl Requests {
    pub(super) fn new(now: Duration, destination: Destination) -> Self {
        Self {
            seeks_host: matches!(destination, Destination::Host),
            destination,
            is_asking: true,
            choice: None,
            wanted_cup: None,
            wants_new_code: false,
            active_at: now,
        }
    }

    pub(super) fn ask(&mut self, destination: &Destination, people: u8, server: &mut Connection) {
        if let Destination::Seat(choice) | Destination::NewRoom(choice) = destination {
            self.choice = Some(choice.clone());
        }
        // The answers come in order, so the scores are whole when they come.
        if let Destination::Scores = destination {
            server.send(&ClientMessage::History);
        }
        server.send(&destination.message(people));
        let sequel = match destination {
            // With nobody to get ready, the match would never start.
            Destination::NewRoom(_) if people == 0 => Sequel::Start.message(),
            Destination::NewRoom(choice) => choice.sequel.message(),
            _ => None,
        };
        sequel.iter().for_each(|sequel| server.send(sequel));
    }

    /// On being welcomed, by a server that may hold a place for us. `party` is where we were.
    pub(super) fn ask_again(
        &mut self,
        held: Option<RoomCode>,
        party: Option<&Party>,
        people: u8,
        server: &mut Connection,
    ) {
        // After a restart the server brings back what was being built, and our file would replace it.
        if party.is_some_and(|party| party.is_live() && party.contest() == Contest::FreePlay) {
            self.choice = None;
        }
        let destination = match (&self.destination, held) {
            (Destination::Lobby | Destination::Host, Some(code)) => Destination::Room(code),
            (Destination::NewRoom(GameChoice { sequel: Sequel::Cup(rounds), .. }), Some(code)) => {
                self.wanted_cup = Some(*rounds);
                Destination::Room(code)
            }
            (destination, _) => destination.clone(),
        };
        self.is_asking = true;
        let people = party.map_or(people, |party| u8::from(party.is_taking_part()) * people.max(1));
        self.ask(&destination, people, server);
    }

    pub(super) fn arrive(&mut self, destination: Destination) {
        self.wants_new_code &= !matches!(destination, Destination::Lobby);
        (self.destination, self.is_asking) = (destination, false);
    }

    pub(super) fn choose(&mut self, choice: GameChoice, server: &mut Connection) {
        let (game, options) = (choice.game.info.name.to_owned(), choice.options.clone());
        server.send(&ClientMessage::Choose { game, options });
        choice.sequel.message().iter().for_each(|sequel| server.send(sequel));
        self.choice = Some(choice);
    }

    /// The code has been in the lobby's list, so it is changed as soon as no match is on.
    pub(super) fn make_private(&mut self, server: &mut Connection) {
        server.send(&ClientMessage::Private { private: true });
        self.wants_new_code = true;
    }

    pub(super) fn keep_lead(&mut self, now: Duration, server: &mut Connection) {
        if now >= self.active_at + ACTIVE_EVERY {
            self.active_at = now;
            server.send(&ClientMessage::Active);
        }
    }

    /// For a room that someone else leads. Says whether the user's file goes unused.
    pub(super) fn give_up_choice(&mut self) -> bool {
        self.choice.take().is_some_and(|choice| !choice.opening.is_empty())
    }

    /// The commands with which we set up the match that is beginning.
    pub(super) fn opening(&self, party: &Party) -> Vec<Payload> {
        let is_ours = |choice: &&GameChoice| {
            choice.game.info.name == party.view.game && party.view.phase == Phase::Countdown && party.leads()
        };
        self.choice.as_ref().filter(is_ours).map(|choice| choice.opening.clone()).unwrap_or_default()
    }

    /// Sends whatever has been waiting for the room to be like this.
    pub(super) fn follow(&mut self, party: &Party, server: &mut Connection) {
        if party.leads() && party.view.private && !party.is_live() && std::mem::take(&mut self.wants_new_code)
        {
            server.send(&ClientMessage::NewCode);
        }
        if let Some(rounds) = self.wanted_cup.take().filter(|_| party.may_begin_cup() && !party.is_in_cup()) {
            server.send(&ClientMessage::PlanCup { rounds });
        }
    }
}
