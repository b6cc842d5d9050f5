//! The door through a relay. It has a thread of its own, so QUIC's work holds up no tick.

use std::net::IpAddr;
use std::sync::{Arc, PoisonError};
use std::time::Duration;

use arcade_net::Stream;
use arcade_net::host::{self, News};
use arcade_net::lending::Door;
use arcade_protocol::relay::{HostKey, Relay, RelayState};
use tokio::sync::oneshot;

use super::event_loop::EventLoop;
use super::host_key::HostKeyFile;
use super::peer::Way;
use super::{Server, accept};
use crate::ServerError;
use crate::port::SecretFile;

/// For goodbyes to pass through the relay.
const FAREWELL: Duration = Duration::from_millis(500);

/// Open until it is closed or dropped. Its guests' connections end with it.
pub struct RelayDoor {
    server: Server,
    stop: oneshot::Sender<()>,
    stopped: oneshot::Receiver<()>,
}

impl RelayDoor {
    /// Returns at once. `report` hears how the relay is doing, and `ssh` gets those who call the lent SSH port.
    pub fn open(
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
        let ((stop, stopping), (done, stopped)) = (oneshot::channel(), oneshot::channel());
        let run = move || {
            match tokio::runtime::Builder::new_current_thread().enable_all().build() {
                Ok(runtime) => {
                    runtime.block_on(host::serve(secret, relay, region, listener, stopping));
                    runtime.shutdown_background();
                }
                Err(error) => tracing::error!("cannot use a relay: {error}"),
            }
            drop(done);
        };
        std::thread::Builder::new().name("relay".into()).spawn(run).map_err(ServerError::Runtime)?;
        Ok(Self { server: server.clone(), stop, stopped })
    }

    /// If the server goes on, its guests from this door are told that the host has sent them away.
    pub async fn close(self) {
        if self.server.0.jobs.send(Box::new(EventLoop::expel_relay_guests)).await.is_ok() {
            tokio::time::sleep(FAREWELL).await;
        }
        drop(self.stop);
        let _ = self.stopped.await;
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
