//! Habits that keep within every limit on messages and connections, and ask for what costs the most.

use std::rc::Rc;
use std::time::Duration;

use arcade_protocol::codec::{self, Format};
use arcade_protocol::games::life::{Command, MAX_TURNS, Pace};
use arcade_protocol::{ClientMessage, Hello, MAX_CHAT_CHARS, Seat, Token};
use tokio::time::{Instant, sleep, timeout};

use super::rascal::{Rascal, create};
use crate::socket::Socket;
use crate::ssh::Guest;
use crate::subject::Origin;

const COSTLIEST_LIFE: &str = "size=128 density=0.5 rule=B012345678/S";
const STAY: Duration = Duration::from_secs(20);
/// How many rooms are kept going by each that abandons Life rooms, and by each that only hoards.
const SKIPPING_ROOMS: usize = 5;
const HOARDED_ROOMS: usize = 1000;
const HUGE_WINDOW: [u32; 2] = [400, 120];

/// Sets a private Life room skipping for an hour, and comes by just often enough to keep it open.
pub(super) async fn skip_and_abandon(rascal: &mut Rascal) -> anyhow::Result<()> {
    let mut socket = open_or_revisit(rascal, SKIPPING_ROOMS, create("life", COSTLIEST_LIFE, 1)).await?;
    let skip = order(&Command::Run { pace: Pace::Skipping, turns: Some(MAX_TURNS) });
    for request in [ClientMessage::Private { private: true }, ClientMessage::Start { bots: false }, skip] {
        socket.send(&request).await?;
    }
    socket.skim(Duration::from_millis(if rascal.hoard.len() < SKIPPING_ROOMS { 50 } else { 2000 })).await
}

pub(super) async fn hoard(rascal: &mut Rascal) -> anyhow::Result<()> {
    // The other habits need rooms too, so they get a start.
    if rascal.hoard.is_empty() {
        sleep(Duration::from_secs(3)).await;
    }
    let most = rascal.pick(&[HOARDED_ROOMS, 1]);
    open_or_revisit(rascal, most, create("maze", "", 1)).await?;
    sleep(Duration::from_millis(50)).await;
    Ok(())
}

pub(super) async fn refill(rascal: &mut Rascal) -> anyhow::Result<()> {
    let mut socket = open_or_revisit(rascal, 1, create("life", COSTLIEST_LIFE, 1)).await?;
    socket.send(&ClientMessage::Start { bots: false }).await?;
    let commands = [Command::Fill { size: 128, density: "0.5".parse()? }, Command::Step];
    repeat(socket, 18, Duration::from_millis(100), || order(&commands[rascal.pick(&[0, 1])])).await
}

pub(super) async fn set_bots_playing(rascal: &mut Rascal) -> anyhow::Result<()> {
    let duel = format!("{COSTLIEST_LIFE} mode=duel seconds=10 seats=6 level=hard");
    let (game, options) = rascal.pick(&[("maze", "seconds=5 seats=6 level=hard"), ("life", &duel)]);
    let socket = open_or_revisit(rascal, 1, create(game, options, 0)).await?;
    repeat(socket, 1, Duration::from_millis(500), || ClientMessage::Start { bots: true }).await
}

pub(super) async fn rename(rascal: &mut Rascal) -> anyhow::Result<()> {
    let (socket, _) = rascal.enter(None, rascal.join_first()).await?;
    // Fifteen letters under a stack of accents come to 120 bytes.
    let mut letter = || format!("{}\u{20d0}\u{301}\u{302}", rascal.pick(&['q', 'x']));
    let name = || ClientMessage::Rename { name: (0..15).map(|_| letter()).collect() };
    repeat(socket, 70, Duration::from_millis(2200), name).await
}

/// Watches in JSON, which is sent every tick, and changes room often.
pub(super) async fn stare(rascal: &mut Rascal) -> anyhow::Result<()> {
    repeat(greet(rascal, Format::Json).await?, 1, Duration::from_millis(200), || ClientMessage::WatchNext)
        .await
}

pub(super) async fn leave(rascal: &mut Rascal) -> anyhow::Result<()> {
    repeat(greet(rascal, Format::Json).await?, 9, Duration::from_millis(250), || ClientMessage::Leave).await
}

/// Says all that it may in the lobby, and comes back as someone else.
pub(super) async fn shout(rascal: &mut Rascal) -> anyhow::Result<()> {
    let mut socket = greet(rascal, Format::Binary).await?;
    let line = ClientMessage::Chat { text: "📣".repeat(MAX_CHAT_CHARS) };
    for request in [ClientMessage::Leave, ClientMessage::Scores].iter().chain([&line; 8]) {
        socket.send(request).await?;
    }
    socket.skim(Duration::from_millis(500)).await
}

pub(super) async fn fetch(rascal: &mut Rascal) -> anyhow::Result<()> {
    let route = rascal.pick(&["/rooms", "/rooms", "/scores", "/metrics"]);
    let response = rascal.subject.get(Origin::Unruly, route).await?;
    anyhow::ensure!(response.starts_with("HTTP/1.1 200"), "refused");
    sleep(Duration::from_millis(100)).await;
    Ok(())
}

pub(super) async fn redial(rascal: &mut Rascal) -> anyhow::Result<()> {
    let stream = rascal.subject.connect(Origin::Unruly).await?;
    rascal.subject.tls().connect("localhost".try_into()?, stream).await?;
    sleep(Duration::from_millis(50)).await;
    Ok(())
}

pub(super) async fn watch_over_ssh(rascal: &mut Rascal, keeps_resizing: bool) -> anyhow::Result<()> {
    let mut guest = Guest::enter(&rascal.subject, Origin::Unruly, rascal.stage, HUGE_WINDOW).await?;
    let end = Instant::now() + STAY;
    while Instant::now() < end {
        if keeps_resizing {
            guest.resize(HUGE_WINDOW.map(|side| side - rascal.dice.roll(0..9) as u32)).await?;
        }
        let patience = if keeps_resizing { Duration::from_millis(5) } else { STAY };
        timeout(patience, guest.read()).await.ok().transpose()?;
    }
    Ok(())
}

/// Makes a room with a new token if it has fewer than `most`, and otherwise goes back to its oldest.
async fn open_or_revisit(rascal: &mut Rascal, most: usize, create: ClientMessage) -> anyhow::Result<Socket> {
    let (token, request) = if rascal.hoard.len() < most {
        (Token(rascal.dice.bytes()), create)
    } else {
        let (token, code) = rascal.hoard.remove(0);
        (token, ClientMessage::Join { code, people: 0 })
    };
    let (socket, code) = rascal.enter(Some(token), request).await?;
    rascal.hoard.push((token, code));
    Ok(socket)
}

async fn greet(rascal: &Rascal, format: Format) -> anyhow::Result<Socket> {
    let mut socket = Socket::open(&rascal.subject, Origin::Unruly, format, Rc::default()).await?;
    socket.send(&ClientMessage::Hello(Hello::new("rascal"))).await.map(|()| socket)
}

/// Sends `count` requests after each `gap`, for a whole stay.
async fn repeat(
    mut socket: Socket,
    count: u32,
    gap: Duration,
    mut request: impl FnMut() -> ClientMessage,
) -> anyhow::Result<()> {
    for _ in 0..STAY.div_duration_f32(gap) as u32 {
        for _ in 0..count {
            socket.send(&request()).await?;
        }
        socket.skim(gap).await?;
    }
    Ok(())
}

fn order(command: &Command) -> ClientMessage {
    ClientMessage::Command { seat: Seat(0), command: codec::pack(Format::Binary, command) }
}
