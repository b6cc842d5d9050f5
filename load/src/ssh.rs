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

#[derive(Default)]
pub(super) struct Output {
    pub(super) bytes: usize,
    pub(super) ends_frame: bool,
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
        channel.set_env(false, "LANG", "C.UTF-8").await?;
        channel.exec(false, room.to_string()).await?;
        Ok(Self { channel, _connection: connection })
    }

    pub(super) async fn resize(&self, [columns, rows]: [u32; 2]) -> anyhow::Result<()> {
        Ok(self.channel.window_change(columns, rows, 0, 0).await?)
    }

    pub(super) async fn type_in(&self, keys: &'static str) -> anyhow::Result<()> {
        Ok(self.channel.data_bytes(keys).await?)
    }

    /// Safe to cancel.
    pub(super) async fn read(&mut self) -> anyhow::Result<Output> {
        Ok(match self.channel.wait().await.context("the server hung up")? {
            ChannelMsg::Data { data } => Output { bytes: data.len(), ends_frame: data.ends_with(FRAME_END) },
            _ => Output::default(),
        })
    }
}
