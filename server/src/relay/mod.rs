//! `arcade relay`: where hosts behind NAT and their guests meet. It reads none of what it carries.
//!
//! One port number serves HTTPS, for iroh's packets and the hosts' lines, and UDP, which tells a caller its
//! public address. Each host is also lent two TCP ports.

mod addresses;
mod hosts;
mod lines;
mod loans;
mod metrics;
mod packets;
mod routes;
mod throttle;

use std::net::{IpAddr, SocketAddr};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use arcade_protocol::Authority;
use arcade_protocol::relay::{OwnRelay, Secret};
use iroh_relay::server::clients::Clients;
use tokio::task::JoinSet;

use self::hosts::Hosts;
use self::loans::Loans;
use self::metrics::Metrics;
use crate::port::{Certificate, Gate, Listener, SecretFile};
use crate::{Limits, ServerError, listen};

pub struct Config {
    pub bind: SocketAddr,
    /// The name or address by which others reach this machine.
    pub public: String,
    pub folder: PathBuf,
    pub certificate: Option<(PathBuf, PathBuf)>,
    /// `None` for any that are free.
    pub lent_ports: Option<RangeInclusive<u16>>,
    pub max_hosts: u32,
    pub max_connections: u32,
    pub max_per_address: u32,
    /// For one guest, each way.
    pub bytes_per_second: u32,
}

/// Runs until it is dropped.
pub struct Relay {
    name: OwnRelay,
    _tasks: JoinSet<()>,
}

struct Shared {
    config: Config,
    secret: Secret,
    certificate: Certificate,
    gate: Arc<Gate>,
    hosts: Hosts,
    loans: Mutex<Loans>,
    clients: Clients,
    metrics: Metrics,
}

impl Relay {
    pub async fn start(config: Config) -> Result<Self, ServerError> {
        let certificate = Certificate::load(&config.folder, config.certificate.as_ref())?;
        let secret = Secret(SecretFile::load(&config.folder.join("secret.json"))?.secret);
        let loans = Mutex::new(Loans::load(&config.folder, config.lent_ports.clone())?);
        let listener = listen(config.bind)?;
        let bound = listener.local_addr().map_err(ServerError::Runtime)?;
        let metrics = Metrics::new();
        let addresses =
            addresses::serve(bound, &certificate, metrics.stun_answers.clone()).map_err(|error| {
                ServerError::Listen(bound, std::io::Error::other(format!("UDP failed: {error}")))
            })?;
        let at = Authority { host: config.public.clone(), port: bound.port() };
        let name = OwnRelay { secret, at, fingerprint: certificate.fingerprint };

        let limits = Limits {
            connections: config.max_connections,
            per_address: config.max_per_address,
            ..Limits::default()
        };
        let shared = Arc::new(Shared {
            config,
            secret,
            certificate,
            gate: Arc::new(Gate::new(limits)),
            hosts: Hosts::default(),
            loans,
            clients: Clients::default(),
            metrics,
        });
        let mut _tasks = JoinSet::new();
        _tasks.spawn(addresses);
        _tasks.spawn(routes::serve(Listener::new(listener).map_err(ServerError::Runtime)?, shared));
        Ok(Self { name, _tasks })
    }

    pub fn name(&self) -> &OwnRelay {
        &self.name
    }
}

impl Shared {
    fn loans(&self) -> MutexGuard<'_, Loans> {
        self.loans.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn admit(&self, address: IpAddr) -> Option<crate::Pass> {
        self.gate.admit(Some(address)).inspect_err(|why| self.metrics.refuse(&why.code.to_string())).ok()
    }
}
