//! A tunnel by SSH, as `ssh -R` makes one. Guests come in as channels, so no port is opened here.

use std::convert::Infallible;
use std::future::pending;
use std::net::Shutdown;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use arcade_protocol::tunnel::{Login, Service, Stage, TunnelFault};
use arcade_protocol::{Authority, innermost};
use futures_util::FutureExt;
use russh::client::{self, ChannelOpenHandle, Config, Handle, Handler, Msg, Session};
use russh::keys::PublicKeyOrCertificate;
use russh::{Channel, ChannelMsg};
use socket2::{SockRef, Socket};
use tokio::io::{AsyncWriteExt, DuplexStream};
use tokio::net::{TcpStream, lookup_host};
use tokio::time::timeout;
use url::Url;

use super::banner::Banner;
use super::follower::Follower;
use super::{Attempt, Take, login};

/// For each stage.
const PATIENCE: Duration = Duration::from_secs(15);
/// Services take 80. sshd keeps that for root, and the manual's nginx passes requests to the other.
const USUAL_FAR_PORTS: [u16; 2] = [80, 7878];
const KEEPALIVE_EVERY: Duration = Duration::from_secs(2);
/// What a guest may have sent that the server has not read.
const UNREAD_BYTES: usize = 256 << 10;

struct FarEnd {
    at: Authority,
    known_hosts: PathBuf,
    take: Take,
    /// Each guest's channel holds a copy.
    presence: Arc<()>,
}

/// For russh's errors to become ours.
#[derive(Debug)]
struct Failure(TunnelFault);

/// russh goes on in a task of its own for as long as any guest has a channel, unless its socket is shut.
struct HangUp(Socket);

pub(super) async fn run(login: &Login, attempt: &Attempt<'_>) -> Result<Infallible, TunnelFault> {
    let is_named = matches!(attempt.service, Service::Ssh(_));
    let presence = Arc::new(());
    let guests = Arc::downgrade(&presence);
    let (mut session, _hang_up) = patiently(connect(&login.at, presence, attempt)).await?;
    attempt.reach(Stage::LoggingIn);
    if let Err(fault) = patiently(login::log_in(&mut session, login, is_named, attempt.setup)).await {
        // A server that has had enough keys says goodbye. A line that has gone dead does not.
        return Err(if session.is_closed() && session.await.is_err() { TunnelFault::Lost } else { fault });
    }

    attempt.reach(Stage::Naming);
    let given = attempt.setup.public_url.as_deref().filter(|_| is_named);
    // srv.us answers the one only once it has the other, and wants both within a second.
    let opening = async { tokio::try_join!(shell(&session, given.is_none()), forward(&session, login)) };
    let (shell, ()) = patiently(opening).await?;
    let banner = Banner::default();
    banner.add(given.unwrap_or_default().as_bytes());
    // The user's own link is as good as one under the service's name.
    let owner = given.and_then(|link| Authority::parse(Url::parse(link).ok()?.host_str()?, 1).ok());
    let (owner, has_guests) = (owner.as_ref().unwrap_or(&login.at), &|| guests.strong_count() > 1);
    let follower = Follower { banner: &banner, owner, is_named, has_guests, attempt };
    tokio::select! {
        _ = session => Err(TunnelFault::Lost),
        never = read(shell, &banner) => match never {},
        ended = follower.run() => ended,
    }
}

async fn patiently<T>(stage: impl Future<Output = Result<T, TunnelFault>>) -> Result<T, TunnelFault> {
    timeout(PATIENCE, stage).await.map_err(|_| TunnelFault::Slow)?
}

async fn connect(
    at: &Authority,
    presence: Arc<()>,
    attempt: &Attempt<'_>,
) -> Result<(Handle<FarEnd>, HangUp), TunnelFault> {
    let down = |error: std::io::Error| TunnelFault::Down(innermost(&error));
    let found = lookup_host((at.host.as_str(), at.port)).await.map_err(|_| TunnelFault::UnknownName)?;
    let stream = TcpStream::connect(&*Vec::from_iter(found)).await.map_err(down)?;
    stream.set_nodelay(true).map_err(down)?;
    let hang_up = HangUp(SockRef::from(&stream).try_clone().map_err(down)?);
    let config = Config { keepalive_interval: Some(KEEPALIVE_EVERY), keepalive_max: 4, ..Config::default() };
    let (known_hosts, take) = (attempt.setup.known_hosts.clone(), attempt.setup.take.clone());
    let session = client::connect_stream(
        Arc::new(config),
        stream,
        FarEnd { at: at.clone(), known_hosts, take, presence },
    );
    Ok((session.await.map_err(|Failure(fault)| fault)?, hang_up))
}

/// A server that allows none may still forward.
async fn shell(session: &Handle<FarEnd>, is_wanted: bool) -> Result<Option<Channel<Msg>>, TunnelFault> {
    let Some(channel) = (if is_wanted { session.channel_open_session().await.ok() } else { None }) else {
        return Ok(None);
    };
    channel.request_shell(false).await.map_err(|_| TunnelFault::Lost)?;
    Ok(Some(channel))
}

async fn forward(session: &Handle<FarEnd>, login: &Login) -> Result<(), TunnelFault> {
    for port in login.far_port.map_or(USUAL_FAR_PORTS.into(), |port| vec![port]) {
        match session.tcpip_forward("localhost", port.into()).await {
            Ok(_) => return Ok(()),
            Err(russh::Error::RequestDenied) => {}
            Err(_) => return Err(TunnelFault::Lost),
        }
    }
    Err(TunnelFault::ForwardRefused)
}

/// A channel that is not read holds up all the others.
async fn read(mut shell: Option<Channel<Msg>>, banner: &Banner) -> Infallible {
    while let Some(channel) = &mut shell
        && let Some(message) = channel.wait().await
    {
        if let ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. } = message {
            banner.add(&data);
        }
    }
    pending().await
}

/// russh reads all channels as one, so a guest who sends more than the server takes is dropped and not waited for.
async fn carry(channel: Channel<Msg>, server: DuplexStream, _presence: Arc<()>) {
    let ((mut from_guest, to_guest), (from_server, mut to_server)) =
        (channel.split(), tokio::io::split(server));
    let inward = async {
        loop {
            match from_guest.wait().await? {
                ChannelMsg::Data { data } => {
                    tokio::task::unconstrained(to_server.write_all(&data)).now_or_never()?
                }
                ChannelMsg::Eof => to_server.shutdown().await,
                ChannelMsg::Close => return Some(()),
                _ => Ok(()),
            }
            .ok()?;
        }
    };
    tokio::select! {
        biased;
        _ = to_guest.data(from_server) => {}
        _ = inward => {}
    }
    drop(from_guest);
    let _ = (to_guest.eof().await, to_guest.close().await);
}

impl Handler for FarEnd {
    type Error = Failure;

    async fn check_server_key(&mut self, shown: &PublicKeyOrCertificate) -> Result<bool, Failure> {
        login::check_host_key(&self.at, &shown.public_key(), &self.known_hosts)
            .map(|()| true)
            .map_err(Failure)
    }

    async fn server_channel_open_forwarded_tcpip(
        &mut self,
        channel: Channel<Msg>,
        _: &str,
        _: u32,
        _: &str,
        _: u32,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Failure> {
        reply.accept().await;
        let (near, far) = tokio::io::duplex(UNREAD_BYTES);
        tokio::spawn(carry(channel, far, self.presence.clone()));
        (self.take)(Box::new(near), None);
        Ok(())
    }
}

impl From<russh::Error> for Failure {
    fn from(error: russh::Error) -> Self {
        Self(TunnelFault::Down(innermost(&error)))
    }
}

impl Drop for HangUp {
    fn drop(&mut self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }
}
