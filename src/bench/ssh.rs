//! A guest at the SSH door of the server under test, on a terminal that answers no questions.

use std::sync::Arc;

use anyhow::Context;
use arcade_protocol::RoomCode;
use russh::client::{self, Handle, Msg};
use russh::keys::PublicKeyOrCertificate;
use russh::{Channel, ChannelMsg};

use super::subject::{Origin, Subject};

/// Ends a synchronised update, and so every frame.
const FRAME_END: &[u8] = b"\x1b[?2026l";

pub(super) struct Guest {
    channel: Channel<Msg>,
    _connection: Handle<OwnServer>,
}

/// The bench has only just started this server, on loopback, so any key is its key.
struct OwnServer;

impl client::Handler for OwnServer {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _key: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        Ok(true)
    }
}

impl Guest {
    pub(super) async fn enter(
        subject: &Subject,
        origin: Origin,
        room: RoomCode,
        [columns, rows]: [u32; 2],
    ) -> anyhow::Result<Self> {
        let stream = subject.connect_by_ssh(origin).await?;
        let mut connection = client::connect_stream(Arc::default(), stream, OwnServer).await?;
        connection.authenticate_keyboard_interactive_start("guest", None).await?;
        let channel = connection.channel_open_session().await?;
        channel.request_pty(false, "xterm-256color", columns, rows, 0, 0, &[]).await?;
        channel.exec(false, room.to_string()).await?;
        Ok(Self { channel, _connection: connection })
    }

    pub(super) async fn resize(&self, [columns, rows]: [u32; 2]) -> anyhow::Result<()> {
        Ok(self.channel.window_change(columns, rows, 0, 0).await?)
    }

    /// Waits for output, and says whether it ended a frame.
    pub(super) async fn read(&mut self) -> anyhow::Result<bool> {
        let message = self.channel.wait().await.context("the server hung up")?;
        Ok(matches!(message, ChannelMsg::Data { data } if data.ends_with(FRAME_END)))
    }
}
