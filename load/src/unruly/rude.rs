//! Habits that break the rules. Except for one that vanishes, a visit is complete when the server has ended it.

use std::time::Duration;

use arcade_protocol::{ClientMessage, Tick};
use tokio::io::AsyncWriteExt;
use tokio::time::sleep;

use super::rascal::{Rascal, create};
use crate::socket::Socket;
use crate::subject::Origin;

const FLOOD: usize = 2000;
const HALF_HANDSHAKES: [&[u8]; 3] = [b"", b"GET /ws HTTP/1.1\r\nHost: loc", b"\x16\x03\x01\x02\x00\x01"];

/// Leaves without a word, from the stands or from a room of its own.
pub(super) async fn vanish(rascal: &mut Rascal) -> anyhow::Result<()> {
    let request = if rascal.dice.roll(0..8) == 0 { create("pong", "", 1) } else { rascal.join_any() };
    let _line = rascal.enter(None, request).await?;
    sleep(Duration::from_millis(rascal.dice.roll(0..200) as u64)).await;
    Ok(())
}

pub(super) async fn send_junk(rascal: &mut Rascal) -> anyhow::Result<()> {
    if rascal.dice.roll(0..2) == 0 {
        return say_and_wait(rascal, b"\x00\xff not HTTP\r\n\r\n").await;
    }
    let mut socket = rascal.watch().await?;
    // A hello cut short, or a message far past the size limit.
    let junk = rascal.pick(&[&[0, 1, 200][..], &[7; 100_000]]);
    let _ = socket.send_bytes(junk.to_vec()).await;
    wait_for_goodbye(socket).await
}

/// An address that is past its share is read too slowly to be caught at it, so this may take a while.
pub(super) async fn flood(rascal: &mut Rascal) -> anyhow::Result<()> {
    let mut socket = rascal.watch().await?;
    for _ in 0..FLOOD {
        if socket.send(&ClientMessage::Ping { nonce: 0 }).await.is_err() {
            break;
        }
    }
    let _ = socket.skim(Duration::from_secs(5)).await;
    sleep(Duration::from_secs(2)).await;
    Ok(())
}

pub(super) async fn stall(rascal: &mut Rascal) -> anyhow::Result<()> {
    let half = rascal.pick(&HALF_HANDSHAKES);
    say_and_wait(rascal, half).await
}

/// Claims to have seen everything, and keeps asking for more, but never reads.
pub(super) async fn stop_reading(rascal: &mut Rascal) -> anyhow::Result<()> {
    let mut socket = rascal.watch().await?;
    let requests = [ClientMessage::Ack { seen: Tick(u32::MAX) }, ClientMessage::Leave, rascal.join_any()];
    for request in requests.iter().cycle() {
        if socket.send(request).await.is_err() {
            break;
        }
        sleep(Duration::from_millis(30)).await;
    }
    Ok(())
}

async fn say_and_wait(rascal: &Rascal, bytes: &[u8]) -> anyhow::Result<()> {
    let mut stream = rascal.subject.connect(Origin::Unruly).await?;
    stream.write_all(bytes).await?;
    let _ = tokio::io::copy(&mut stream, &mut tokio::io::sink()).await;
    Ok(())
}

async fn wait_for_goodbye(mut socket: Socket) -> anyhow::Result<()> {
    while socket.receive().await.is_ok() {}
    Ok(())
}
