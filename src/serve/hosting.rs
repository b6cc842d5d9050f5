//! A server that is open to others, with everything that runs beside it.

use std::net::{SocketAddr, TcpListener};

use arcade_client::{Address, Files, SshDoor};
use arcade_server::Server;

use super::ssh::Keeper;
use super::{Flags, invites};
use crate::admin;

/// Files that are open besides connections: the database, listeners, replays and the like.
const OTHER_FILES: u64 = 128;

pub(crate) struct Hosting {
    server: Server,
    address: SocketAddr,
    ssh: Option<(SshDoor, SocketAddr)>,
    _admin: Option<admin::AdminSocket>,
}

impl Hosting {
    /// Must be called on a tokio runtime, which then answers `arcade admin`. Prints nothing.
    pub(crate) fn start(flags: &Flags, files: &Files) -> anyhow::Result<Self> {
        let mut config = flags.config(files.data_folder())?;
        config.limits.connections = make_room_for(config.limits.connections);
        let listener = arcade_server::listen(flags.bind)?;
        let address = listener.local_addr()?;
        let ssh_listener = flags.ssh.map(arcade_server::listen).transpose()?;
        let limits = config.limits;
        let server = Server::start(config, listener)?;
        let open_ssh = |listener: TcpListener| {
            let address = listener.local_addr()?;
            SshDoor::open(listener, files, Keeper { server: server.clone(), limits })
                .map(|door| (door, address))
        };
        let ssh = ssh_listener.map(open_ssh).transpose()?;
        let admin_socket = admin::AdminSocket::open(files.data_folder(), address.port(), server.clone())
            .inspect_err(|error| tracing::warn!("`arcade admin` cannot reach this server: {error}"));
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        tokio::spawn(super::memory::give_back_after_visits(server.clone()));
        Ok(Self { server, address, ssh, _admin: admin_socket.ok() })
    }

    pub(crate) fn server(&self) -> &Server {
        &self.server
    }

    /// With the real port, if port 0 was asked for.
    pub(crate) fn address(&self) -> SocketAddr {
        self.address
    }

    pub(crate) fn ssh_address(&self) -> Option<SocketAddr> {
        self.ssh.as_ref().map(|(_, address)| *address)
    }

    /// The ways to this server, best first. There is always at least one.
    pub(crate) fn invites(&self) -> Vec<Address> {
        invites::invites(self.address, self.server.fingerprint())
    }

    /// Tells every client why, and waits for results to be saved.
    pub(crate) async fn shut_down(self) {
        self.server.shut_down().await;
        if let Some((door, _)) = self.ssh {
            door.close().await;
        }
    }
}

/// Raises the limit on open files, and says how many connections then fit. Past that number people are
/// told that the server is full, where running out of files would leave them waiting.
fn make_room_for(wanted: u32) -> u32 {
    let Ok(files) = rlimit::increase_nofile_limit(u64::from(wanted) + OTHER_FILES) else { return wanted };
    let fitting = files.saturating_sub(OTHER_FILES).max(files / 2).min(wanted.into()) as u32;
    if fitting < wanted {
        tracing::warn!(
            "taking only {fitting} connections, because `ulimit -Hn` allows only {files} open files"
        );
    }
    fitting
}
