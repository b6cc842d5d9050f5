//! Honest people who are in no match, to show what the unruly do to them: a visitor and an SSH guest.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;
use arcade_protocol::codec::Format;
use arcade_protocol::{ClientMessage, Hello, Options, RoomCode, ServerMessage};
use tokio::task::spawn_local;
use tokio::time::{Instant, sleep, timeout};

use super::socket::Socket;
use super::ssh::Guest;
use super::subject::{Origin, PATIENCE, Subject};
use super::tally::Tally;

/// Just within one person's chat.
const BETWEEN_VISITS: Duration = Duration::from_millis(1600);

/// Returns the room in which SSH guests watch bots play a long match.
pub(super) async fn arrive(subject: &Arc<Subject>, tally: &Rc<Tally>) -> anyhow::Result<RoomCode> {
    let options = Options::from_iter([("points", "21"), ("level", "hard")]);
    let create = ClientMessage::Create { game: "pong".into(), options, people: 0, private: false };
    let hello = ClientMessage::Hello(Hello::new("stage"));
    let (mut leader, stage) =
        Socket::enter(subject, Origin::Bystander, Rc::default(), &[hello, create]).await?;
    leader.send(&ClientMessage::Start { bots: true }).await?;
    spawn_local(async move { leader.skim(Duration::MAX).await });
    spawn_local(watch(Guest::enter(subject, Origin::Bystander, stage, [80, 24]).await?, tally.clone()));
    spawn_local(keep_visiting(subject.clone(), tally.clone()));
    Ok(stage)
}

async fn watch(mut guest: Guest, tally: Rc<Tally>) {
    while let Ok(output) = guest.read().await {
        tally.counts.borrow_mut().bystander_frames += u64::from(output.ends_frame);
    }
    tally.counts.borrow_mut().dropped += 1;
}

async fn keep_visiting(subject: Arc<Subject>, tally: Rc<Tally>) {
    loop {
        sleep(BETWEEN_VISITS).await;
        let start = Instant::now();
        let is_served = matches!(timeout(PATIENCE, visit(&subject)).await, Ok(Ok(())));
        let mut counts = tally.counts.borrow_mut();
        counts.visits += 1;
        counts.visits_refused += u64::from(!is_served);
        counts.slowest_visit = counts.slowest_visit.max(start.elapsed());
    }
}

/// Looks the server up, chats in the lobby, reads the scores, and makes a room.
async fn visit(subject: &Subject) -> anyhow::Result<()> {
    for route in ["/healthz", "/rooms"] {
        ensure!(subject.get(Origin::Bystander, route).await?.starts_with("HTTP/1.1 200"), "{route} failed");
    }
    let mut socket = Socket::open(subject, Origin::Bystander, Format::Binary, Rc::default()).await?;
    let create =
        ClientMessage::Create { game: "pong".into(), options: Options::default(), people: 1, private: false };
    let chat = ClientMessage::Chat { text: "anyone for pong?".into() };
    for request in
        [ClientMessage::Hello(Hello::new("visitor")), ClientMessage::Leave, chat, ClientMessage::Scores]
    {
        socket.send(&request).await?;
    }
    socket.until(|message| matches!(message, ServerMessage::Scores(_)).then_some(())).await?;
    socket.send(&create).await?;
    socket.entered().await?;
    socket.send(&ClientMessage::Leave).await?;
    socket.until(|message| matches!(message, ServerMessage::Rooms(_)).then_some(())).await
}
