//! Stands in for the admin socket on systems that have no Unix sockets.

use std::path::Path;

use arcade_server::Server;

use super::{Answer, Request};

const WHY: &str = "it needs Unix sockets, which this system lacks; a room's leader can still kick people";

pub(crate) struct AdminSocket;

impl AdminSocket {
    pub(crate) fn open(_: &Path, _: u16, _: Server) -> std::io::Result<Self> {
        Err(std::io::Error::other(WHY))
    }
}

pub(super) fn ask(_: &Path, _: Option<u16>, _: &Request) -> anyhow::Result<Answer> {
    anyhow::bail!("`arcade admin` does not work here: {WHY}")
}
