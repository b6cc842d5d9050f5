//! Keeping a public link open, by the first service that works. It knows nothing of what comes through.

mod banner;
mod cloudflare;
mod follower;
mod login;
mod probe;
mod ssh;
mod tethered;

use std::cell::RefCell;
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use arcade_net::Stream;
use arcade_protocol::tunnel::{Login, Service, Services, Stage, TunnelFault, TunnelState};
use tokio::time::{Instant, sleep, sleep_until};

pub use self::cloudflare::has_cloudflared;
pub(crate) use self::probe::MARK_HEADER;

const FIRST_REST: Duration = Duration::from_secs(2);
const LONGEST_REST: Duration = Duration::from_secs(30);
const REST_WHEN_LIMITED: Duration = Duration::from_secs(300);
/// Guests redial for a minute, and only the same service can give them the same link.
const RETURN_TIME: Duration = Duration::from_secs(45);
const RETURN_EVERY: Duration = Duration::from_secs(1);

/// What the services need of this machine.
pub(crate) struct Setup {
    /// Of the SSH key, from which some services make the name.
    pub(crate) seed: [u8; 32],
    pub(crate) public_key_file: PathBuf,
    pub(crate) known_hosts: PathBuf,
    /// The link, for an SSH server that the user has named.
    pub(crate) public_url: Option<String>,
    pub(crate) needs_tls: bool,
    /// What this server, and no other, answers a probe with.
    pub(crate) mark: String,
    /// Takes a guest's connection, with the header in which the service names them, if it does.
    pub(crate) take: Take,
}

pub(crate) type Take = Arc<dyn Fn(Stream, Option<&'static str>) + Send + Sync>;

/// One try of one service.
struct Attempt<'a> {
    service: &'a Service,
    setup: &'a Setup,
    progress: &'a Progress<'a>,
}

struct Progress<'a> {
    state: RefCell<TunnelState>,
    /// When a link was last open.
    was_open: RefCell<Option<Instant>>,
    /// Links that were printed, and that something else answered.
    other_sites: RefCell<Vec<url::Url>>,
    report: &'a dyn Fn(TunnelState),
}

pub(crate) async fn keep_open(services: &Services, setup: &Setup, report: impl Fn(TunnelState)) {
    let progress = Progress {
        state: RefCell::default(),
        was_open: RefCell::default(),
        other_sites: RefCell::default(),
        report: &report,
    };
    let now = Instant::now();
    let mut turns = Vec::from_iter(services.0.iter().map(|service| (now, FIRST_REST, service)));
    while let Some((due, rest, service)) = turns.iter_mut().min_by_key(|(due, ..)| *due) {
        sleep_until(*due).await;
        let fault = Attempt { service, setup, progress: &progress }.persist().await;
        let was_open = progress.was_open.take().is_some();
        *rest = match fault {
            TunnelFault::RateLimited => REST_WHEN_LIMITED,
            _ if needs_the_user(&fault) => LONGEST_REST,
            _ if was_open => FIRST_REST,
            _ => LONGEST_REST.min(2 * *rest),
        };
        *due = Instant::now() + *rest;
    }
}

/// These do not pass by themselves, and trying often could get the address banned.
fn needs_the_user(fault: &TunnelFault) -> bool {
    matches!(fault, TunnelFault::LoginRefused(_) | TunnelFault::HostKeyChanged(_))
}

impl Attempt<'_> {
    /// Until it is another service's turn.
    async fn persist(&self) -> TunnelFault {
        loop {
            self.reach(Stage::Contacting);
            let Err(fault) = self.run().await;
            self.fail(fault.clone());
            let may_return = *self.service != Service::Cloudflare
                && !needs_the_user(&fault)
                && self.progress.was_open.borrow().is_some_and(|open| open.elapsed() < RETURN_TIME);
            if !may_return {
                return fault;
            }
            sleep(RETURN_EVERY).await;
        }
    }

    async fn run(&self) -> Result<Infallible, TunnelFault> {
        match self.service {
            Service::Cloudflare => cloudflare::run(self).await,
            Service::SrvUs => ssh::run(&Login::srv_us(), self).await,
            Service::Ssh(login) => ssh::run(login, self).await,
        }
    }

    fn reach(&self, stage: Stage) {
        self.progress.change(|state| {
            state.faults.retain(|_| !matches!(stage, Stage::Open(_)));
            state.trying = Some((self.service.clone(), stage));
        });
    }

    fn fail(&self, fault: TunnelFault) {
        self.progress.change(|state| {
            state.faults.retain(|(service, _)| service != self.service);
            state.faults.push((self.service.clone(), fault));
            state.trying = None;
        });
    }
}

impl Progress<'_> {
    fn change(&self, change: impl FnOnce(&mut TunnelState)) {
        let mut state = self.state.borrow_mut();
        if state.link().is_some() {
            self.was_open.replace(Some(Instant::now()));
        }
        change(&mut state);
        (self.report)(state.clone());
    }
}
