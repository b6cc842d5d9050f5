//! A guest's game: the shell, with an SSH channel for its terminal.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arcade_client_core::Launch;
use arcade_client_core::events::{Acquaintance, DialError, Place};
use arcade_client_core::words::say;
use arcade_protocol::{Code, Token};
use futures_util::future::BoxFuture;
use russh::server::Msg;
use russh::{ChannelWriteHalf, Error};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, timeout};

use super::tokens::TokenLease;
use super::{Door, Doorkeeper, FAREWELL};
use crate::console::{Arrival, Console, Window};
use crate::net::{Dialer, Dialled, socket_over};
use crate::shell::{Halt, Shell};

const STDERR: u32 = 1;

type Screen = ChannelWriteHalf<Msg>;

/// A guest's way to the server that they came in by, and to no other.
pub(super) struct Guest<K> {
    door: Arc<Door<K>>,
    address: IpAddr,
    token: Mutex<Option<Token>>,
    _lease: Option<TokenLease>,
}

/// Dropping it ends the game.
pub(super) struct GuestInput(mpsc::Sender<Arrival>);

impl<K: Doorkeeper> Guest<K> {
    pub(super) fn new(door: Arc<Door<K>>, address: IpAddr, lease: Option<TokenLease>) -> Self {
        let token = Mutex::new(lease.as_ref().map(|lease| lease.token));
        Self { door, address, token, _lease: lease }
    }

    pub(super) fn play(
        self,
        launch: Launch,
        window: Window,
        screen: Screen,
        mut closing: watch::Receiver<bool>,
    ) -> (GuestInput, impl Future<Output = ()> + Send + use<K>) {
        let (console, arrivals, frames) = Console::new();
        let game = async move {
            let (mut console, shut_down) = (console.metered(), launch.words().notice(&Code::Shutdown.into()));
            // On the ordinary screen, where it is still to be read after the connection has broken.
            let way_back = launch
                .way_back
                .as_ref()
                .map(|code| say!(launch.words(), "ssh-way-back", code = code) + "\r\n");
            let greeting = way_back.unwrap_or_default()
                + &console.greeting(window)
                + &console.questions(launch.settings.ascii);
            let mut shell = Shell::new(launch, Arc::new(self));
            let mut shown = tokio::spawn(show(screen, greeting, frames));
            let outcome = loop {
                match shell.run(&mut console, closing.changed()).await {
                    // A guest has no shell here to go back to.
                    Halt::CtrlZ | Halt::SteppedOut => {}
                    Halt::Quit(outcome) => break outcome,
                    Halt::TerminalGone | Halt::Stopped(_) => break Err(shut_down),
                }
            };
            shell.finish().await;
            let farewell = async {
                console.end_frames();
                let screen = (&mut shown).await.map_err(|_| Error::SendError)??;
                screen.data_bytes(console.farewell()).await?;
                console.settle().await;
                drop(console);
                leave(screen, outcome).await
            };
            let _ = timeout(FAREWELL, farewell).await;
            shown.abort();
        };
        (GuestInput(arrivals), game)
    }

    fn token(&self) -> MutexGuard<'_, Option<Token>> {
        self.token.lock().unwrap_or_else(PoisonError::into_inner)
    }

    async fn reach(&self, place: &Place) -> Result<Dialled, DialError> {
        if !matches!(place, Place::Here(_)) {
            return Err(DialError::TurnedAway(Code::NotNow.into()));
        }
        // The password was checked at the door, but a ban may have come since.
        if let Err(why) = self.door.keeper.check_entry(self.address, None, None).await
            && why.code != Code::PasswordNeeded
        {
            return Err(DialError::TurnedAway(why));
        }
        let socket = socket_over(self.door.keeper.connect(self.address).await).await;
        Ok(Dialled {
            server: Acquaintance { token: *self.token(), ..Acquaintance::default() },
            ..socket.into()
        })
    }
}

impl<K: Doorkeeper> Dialer for Guest<K> {
    fn dial<'a>(&'a self, place: &'a Place) -> BoxFuture<'a, Result<Dialled, DialError>> {
        Box::pin(self.reach(place))
    }

    fn keep(&self, token: Token) {
        *self.token() = Some(token);
    }

    fn guests(&self) -> u32 {
        0
    }

    fn close(&self) -> BoxFuture<'_, ()> {
        Box::pin(async {})
    }
}

impl GuestInput {
    pub(super) async fn type_in(&self, bytes: &[u8]) {
        let _ = self.0.send(Arrival::Bytes(Instant::now(), bytes.to_vec())).await;
    }

    pub(super) async fn resize(&self, window: Window) {
        for event in window.events() {
            let _ = self.0.send(Arrival::Event(event)).await;
        }
    }
}

pub(super) async fn turn_away(screen: Screen, why: String) {
    let _ = timeout(FAREWELL, leave(screen, Err(why))).await;
}

async fn show(screen: Screen, greeting: String, mut frames: mpsc::Receiver<String>) -> Result<Screen, Error> {
    screen.data_bytes(greeting).await?;
    while let Some(frame) = frames.recv().await {
        screen.data_bytes(frame).await?;
    }
    Ok(screen)
}

async fn leave(screen: Screen, outcome: Result<(), String>) -> Result<(), Error> {
    if let Err(why) = &outcome {
        screen.extended_data_bytes(STDERR, format!("arcade: {why}\r\n")).await?;
    }
    screen.exit_status(outcome.is_err().into()).await?;
    screen.eof().await?;
    screen.close().await
}
