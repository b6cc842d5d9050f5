//! Reaching a server: by TCP or through a relay, then TLS, and then a WebSocket or one HTTP request.

mod datagrams;
mod enquiry;
mod shortcuts;
mod tcp;
mod transport;
mod trust;
mod upgrade;

use std::time::Duration;

use arcade_client_core::events::{Acquaintance, Address, DialError, Fault, HostsRelay, Scheme};
use arcade_net::guest::{self, Unreached};
use arcade_net::{Stream, lending, pipe};
use arcade_protocol::relay::HostKey;
use arcade_protocol::{Fingerprint, RoomCode};
use futures_util::FutureExt;
use futures_util::future::select_ok;

use self::datagrams::{DatagramPath, Way};
pub use self::enquiry::Enquiry;
use self::shortcuts::{Shortcuts, Vouching};
pub(crate) use self::transport::{Dialer, Dialled, Transport, WAITING_EVENTS, socket_over};
use self::trust::Trust;
use self::upgrade::{Answer, upgrade};
use crate::disk::Files;

/// For each step of a connection.
const PATIENCE: Duration = Duration::from_secs(5);

/// The way to other servers, with the certificates that this user trusts.
pub struct Network {
    trust: Trust,
    shortcuts: Shortcuts,
    own_server: Option<(Fingerprint, RoomCode)>,
}

impl Network {
    /// `own_server` is the certificate of the server that this user hosts, and the code that opens its door.
    pub fn new(files: Files, own_server: Option<(Fingerprint, RoomCode)>) -> Self {
        Self { trust: Trust::new(files), shortcuts: Shortcuts::default(), own_server }
    }

    /// Lets a link lead to one.
    pub fn allow_public_relays(&self) {
        self.shortcuts.allow_public_relays();
    }

    /// The server's `identity` is a name to keep its token under, which no other server has.
    pub(crate) async fn dial(&self, address: &Address) -> Result<Dialled, DialError> {
        let Some(last) = self.shortcuts.last_from(address) else { return self.dial_afresh(address).await };
        // The link may have died since.
        let again = async {
            Ok(self.dialled(shortcuts::take(&last.0, address, &last.1.identity).await?, last.1).await)
        };
        let (dialled, _) = select_ok([again.boxed(), self.dial_afresh(address).boxed()]).await?;
        Ok(dialled)
    }

    async fn dial_afresh(&self, address: &Address) -> Result<Dialled, DialError> {
        let failed = |fault| DialError::Failed(address.clone(), fault);
        let (stream, holder, way) = self.open(address).await.map_err(failed)?;
        let pipe = (address.scheme != Scheme::Bare).then(|| (pipe::HEADER, "1".to_owned()));
        let (socket, headers) = upgrade(address, stream, pipe).await?;
        if !headers.contains_key(pipe::HEADER) {
            let answer = Answer::hear(address, socket, headers, way).await?;
            // A certificate of its own is one server. An address or a public name may pass to another.
            let identity = if holder.contains("://") { format!("{holder}#{}", answer.claim) } else { holder };
            return Ok(self
                .dialled(answer, Vouching { identity, link: None, relay: HostsRelay::None })
                .await);
        }
        let (stream, proven) = trust::identify(pipe::open(socket)).await.map_err(failed)?;
        let is_expected = self.shortcuts.meet(address, proven);
        let code = self.own_code(&proven.to_string()).or(address.code()).filter(|_| is_expected);
        let (socket, headers) =
            upgrade(address, Box::new(stream), code.map(|code| (pipe::CODE_HEADER, code.into()))).await?;
        let mut piped = Answer::hear(address, socket, headers, Way::Plain).await?;
        if !is_expected {
            piped.headers.remove(pipe::SHORTCUTS_HEADER);
        }
        let (answer, vouching) = self.shortcuts.improve_on(piped, address, proven, holder).await;
        Ok(self.dialled(answer, vouching).await)
    }

    async fn dialled(&self, answer: Answer, Vouching { identity, link, relay }: Vouching) -> Dialled {
        let server =
            Acquaintance { code: self.own_code(&identity), identity, relay, ..Acquaintance::default() };
        let datagrams = DatagramPath::open(answer.way, &answer.headers).await;
        let is_relayed = answer.headers.contains_key(lending::RELAYED_HEADER);
        Dialled { datagrams, is_relayed, server, link, ..answer.socket.into() }
    }

    /// Only for a server that has proven to hold the user's own certificate.
    fn own_code(&self, holder: &str) -> Option<RoomCode> {
        self.own_server.filter(|(own, _)| own.to_string() == holder).map(|(_, code)| code)
    }

    async fn open(&self, address: &Address) -> Result<(Stream, String, Way), Fault> {
        arcade_net::check_clock().map_err(|_| Fault::WrongClock)?;
        if let Some(key) = address.key() {
            let (stream, holder, way) = open_by_key(key, address).await?;
            return Ok((stream, holder.to_string(), way));
        }
        let stream = tcp::connect(address).await?;
        if address.scheme == Scheme::Ws {
            return Ok((
                Box::new(stream),
                format!("ws://{}{}", address.authority(), address.path),
                Way::Plain,
            ));
        }
        let way = Way::tls(&stream)?;
        let (stream, holder) = self.trust.secure(stream, address).await?;
        Ok((Box::new(stream), format!("{holder}{}", address.path), way))
    }
}

async fn open_by_key(key: HostKey, address: &Address) -> Result<(Stream, Fingerprint, Way), Fault> {
    let channel = guest::dial(key, &address.place()).await.map_err(|why| match why {
        Unreached::Relay(fault) => Fault::Relay(fault),
        Unreached::Offline => Fault::HostOffline,
        Unreached::WrongKey => Fault::WrongKey,
    })?;
    let (stream, holder) = trust::identify(channel.stream).await?;
    Ok((Box::new(stream), holder, Way::Quic(channel.datagrams)))
}
