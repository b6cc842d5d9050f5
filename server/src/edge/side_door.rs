//! The doors through a relay and through a tunnel. Each has a thread of its own, so that its work holds up no tick.

use std::net::IpAddr;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use arcade_net::Stream;
use arcade_net::host::{self, News};
use arcade_net::lending::Door;
use arcade_protocol::keyed_caller;
use arcade_protocol::relay::{HostKey, Relay, RelayState};
use arcade_protocol::tunnel::{Services, TunnelState};
use data_encoding::HEXLOWER;
use ring::hmac;
use tokio::sync::{oneshot, watch};

use super::host_key::HostKeyFile;
use super::peer::{Side, Tunnel, Way};
use super::{Server, accept};
use crate::port::SecretFile;
use crate::{ServerError, tunnel};

/// For goodbyes to pass through.
const FAREWELL: Duration = Duration::from_millis(500);

/// Open until it is closed or dropped. Its guests' connections end with it.
pub struct SideDoor {
    server: Server,
    side: Side,
    stop: oneshot::Sender<()>,
    stopped: oneshot::Receiver<()>,
}

impl SideDoor {
    /// Returns at once. `report` hears how the relay is doing, and `ssh` gets those who call the lent SSH port.
    pub fn relay(
        server: &Server,
        relay: Relay,
        report: impl Fn(RelayState) + Send + Sync + 'static,
        ssh: impl Fn(Stream, IpAddr) + Send + Sync + 'static,
    ) -> Result<Self, ServerError> {
        let (own, key_file) = (server.clone(), server.host_key()?);
        let SecretFile { secret, region } = key_file.read()?;
        let name = Arc::<str>::from(if let Relay::Own(own) = &relay { own.at.host.as_str() } else { "" });
        let listener = move |news| match news {
            News::State(state) => {
                if let RelayState::Ready { key: HostKey::Whole(_), at, .. } = &state
                    && let Err(error) = key_file.keep_region(&at.host)
                {
                    tracing::warn!("the invite may change after a restart: {error}");
                }
                report(state);
            }
            News::Quic(channel, address) => own.take(channel.stream, address, Way::Quic(channel.datagrams)),
            News::Lent(Door::Game, stream, address) => {
                own.take(stream, address, Way::Lent { relay: name.clone() })
            }
            News::Lent(Door::Ssh, stream, address) => ssh(stream, address),
        };
        Self::open(server, Side::Relay, async move |stop| {
            host::serve(secret, relay, region, listener, stop).await
        })
    }

    /// Returns at once. `public_url` is the link for an SSH server that the user has named, if it prints none.
    pub fn tunnel(
        server: &Server,
        services: Services,
        public_url: Option<String>,
        report: impl Fn(TunnelState) + Send + 'static,
    ) -> Result<Self, ServerError> {
        let (own, key_file) = (server.clone(), server.host_key()?);
        // Two servers with one key would share a link, as they would an invite.
        let seed =
            hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, &key_file.read()?.secret), b"arcade tunnel key");
        let mark = HEXLOWER.encode(&arcade_net::random::<16>().map_err(ServerError::Runtime)?);
        let (link, latest_link) = watch::channel(String::new());
        let door = Tunnel { link: latest_link, mark: mark.as_str().into(), guest_header: None };
        // Guests who have no address of their own count as one, as those of a public relay do.
        let take = move |stream, guest_header| {
            let unknown = keyed_caller(&arcade_net::random().unwrap_or_default());
            own.take(stream, unknown, Way::Tunnel(Tunnel { guest_header, ..door.clone() }));
        };
        let setup = tunnel::Setup {
            seed: std::array::from_fn(|at| seed.as_ref()[at]),
            public_key_file: key_file.path.with_extension("pub"),
            known_hosts: server.0.config.folder.join("known_hosts"),
            public_url,
            needs_tls: server.0.config.require_tls,
            mark,
            take: Arc::new(take),
        };
        Self::open(server, Side::Tunnel, async move |stop| {
            let follow = |state: TunnelState| {
                state.link().into_iter().for_each(|new| drop(link.send_replace(new.to_owned())));
                report(state);
            };
            tokio::select! {
                () = tunnel::keep_open(&services, &setup, follow) => {}
                _ = stop => {}
            }
        })
    }

    /// If the server goes on, its guests from this door are told that the host has sent them away.
    pub async fn close(self) {
        let side = self.side;
        let _ = self.server.0.jobs.send(Box::new(move |event_loop| event_loop.expel_guests_of(side))).await;
        tokio::time::sleep(FAREWELL).await;
        drop(self.stop);
        let _ = self.stopped.await;
    }

    fn open(
        server: &Server,
        side: Side,
        work: impl AsyncFnOnce(oneshot::Receiver<()>) + Send + 'static,
    ) -> Result<Self, ServerError> {
        let ((stop, stopping), (done, stopped)) = (oneshot::channel(), oneshot::channel());
        let run = move || {
            match tokio::runtime::Builder::new_current_thread().enable_all().build() {
                Ok(runtime) => {
                    runtime.block_on(work(stopping));
                    runtime.shutdown_background();
                }
                Err(error) => tracing::error!("cannot use a {side}: {error}"),
            }
            drop(done);
        };
        std::thread::Builder::new().name(side.to_string()).spawn(run).map_err(ServerError::Runtime)?;
        Ok(Self { server: server.clone(), side, stop, stopped })
    }
}

impl Server {
    fn host_key(&self) -> Result<Arc<HostKeyFile>, ServerError> {
        Ok(match &mut *self.0.host_key.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(file) => file.clone(),
            none => none.insert(Arc::new(HostKeyFile::claim(&self.0.config.folder)?)).clone(),
        })
    }

    /// A server that is too busy to hear of it drops the connection.
    fn take(&self, stream: Stream, address: IpAddr, way: Way) {
        let server = self.clone();
        let _ = self.0.jobs.try_send(Box::new(move |_| accept::take(stream, address, way, &server)));
    }
}
