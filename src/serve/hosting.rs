//! A server that is open to others, with everything that runs beside it.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{anyhow, ensure};
use arcade_client::{DoorReport, Doors, OpenSsh, Password, SshDoor};
use arcade_net::nearby::Announcement;
use arcade_protocol::relay::{Relay, RelayState};
use arcade_protocol::tunnel::{Services, TunnelState};
use arcade_server::{Limits, Server, ServerError, SideDoor};
use tokio::task::JoinSet;

use super::ssh::Keeper;
use super::{Plan, upkeep};
use crate::admin;

/// Files that are open besides connections: the database, listeners, replays and the like.
const OTHER_FILES: u64 = 128;

pub(crate) struct Hosting {
    plan: Plan,
    server: Server,
    limits: Limits,
    address: SocketAddr,
    /// The relay's thread hands guests to it.
    ssh: Arc<Mutex<Option<SshDoor>>>,
    relay: Option<Open>,
    tunnel: Option<Open>,
    upkeep: JoinSet<()>,
    announcement: Option<Announcement>,
    _admin: Option<admin::AdminSocket>,
}

/// Its reports count for as long as the token is held, and so not while it is closing.
type Open = (SideDoor, Arc<()>);

impl Hosting {
    /// Must be called on a tokio runtime, which then answers `arcade admin`. Prints nothing.
    pub(crate) fn start(plan: &Plan) -> anyhow::Result<Self> {
        plan.obstacle.clone().map_or(Ok(()), |why| Err(anyhow!(why)))?;
        let (folder, doors) = (plan.files.data_folder(), plan.report.borrow().doors.clone());
        let mut config = plan.flags.config(folder, &doors, plan.is_attended);
        config.limits.connections = make_room_for(config.limits.connections);
        let listener = arcade_server::listen(plan.flags.bind)?;
        let (address, limits) = (listener.local_addr()?, config.limits);
        let server = Server::start(config, listener)?;
        let admin_socket = admin::AdminSocket::open(folder, address.port(), server.clone())
            .inspect_err(|error| tracing::warn!("`arcade admin` cannot reach this server: {error}"));
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        tokio::spawn(super::memory::give_back_after_visits(server.clone()));
        let (plan, _admin) = (plan.clone(), admin_socket.ok());
        let mut hosting = Self {
            upkeep: upkeep::start(&plan.report, &server, address),
            plan,
            server,
            limits,
            address,
            ssh: Arc::default(),
            relay: None,
            tunnel: None,
            announcement: None,
            _admin,
        };

        let opened = hosting.set_ssh(doors.has_ssh).and_then(|()| hosting.set_relay(doors.relay));
        if let Err(error) = opened.and_then(|()| hosting.set_tunnel(doors.tunnel)) {
            tokio::spawn(hosting.shut_down());
            return Err(error);
        }
        // It is on unless it is turned off, so it is not worth failing for.
        if let Err(error) = hosting.set_announced(doors.is_announced) {
            tracing::warn!("{error}");
        }
        Ok(hosting)
    }

    /// What cannot be done is left as it was, and the report says why.
    pub(crate) fn set_doors(&mut self, wanted: Doors) {
        let before = self.plan.report.borrow().doors.clone();
        let outcomes = [
            (wanted.has_ssh != before.has_ssh).then(|| self.set_ssh(wanted.has_ssh)),
            (wanted.relay != before.relay).then(|| self.set_relay(wanted.relay)),
            (wanted.tunnel != before.tunnel).then(|| self.set_tunnel(wanted.tunnel)),
            (wanted.is_announced != before.is_announced).then(|| self.set_announced(wanted.is_announced)),
        ];
        if wanted.password != before.password {
            let (server, password) = (self.server.clone(), wanted.password.clone());
            tokio::spawn(async move { server.set_password(password.map(|Password(text)| text)).await });
        }
        let refusal = outcomes.into_iter().flatten().find_map(Result::err).map(|error| format!("{error:#}"));
        self.report(|report| (report.doors.password, report.refusal) = (wanted.password, refusal));
    }

    pub(crate) fn server(&self) -> &Server {
        &self.server
    }

    /// With the real port, if port 0 was asked for.
    pub(crate) fn address(&self) -> SocketAddr {
        self.address
    }

    pub(crate) fn ssh_address(&self) -> Option<SocketAddr> {
        self.plan.report.borrow().ssh_door.as_ref().map(|door| door.address)
    }

    /// Tells every client why, and waits for results to be saved. Side doors go last, as goodbyes pass through them.
    pub(crate) async fn shut_down(mut self) {
        if let Some(announcement) = self.announcement.take() {
            announcement.withdraw().await;
        }
        self.server.shut_down().await;
        let ssh = lock(&self.ssh).take();
        if let Some(door) = ssh {
            door.close().await;
        }
        let doors = [self.relay.take(), self.tunnel.take()].into_iter().flatten();
        JoinSet::from_iter(doors.map(|(door, _)| door.close())).join_all().await;
        self.upkeep.shutdown().await;
        self.report(|report| {
            (report.addresses, report.seclusion, report.ssh_door, report.relay, report.tunnel) =
                Default::default()
        });
    }

    fn set_ssh(&mut self, is_on: bool) -> anyhow::Result<()> {
        let open = |place| {
            let listener = arcade_server::listen(place).map_err(|error| match error {
                ServerError::PortInUse(_) => {
                    anyhow!("port {} is already in use; choose another with --ssh", place.port())
                }
                other => other.into(),
            })?;
            let (address, keeper) =
                (listener.local_addr()?, Keeper { server: self.server.clone(), limits: self.limits });
            let door = SshDoor::open(listener, &self.plan.files, keeper)?;
            anyhow::Ok((OpenSsh { address, fingerprint: door.fingerprint().to_owned() }, door))
        };
        let (first, second) = self.plan.flags.ssh_places();
        let opened = is_on.then(|| open(first).or_else(|error| second.map_or(Err(error), open)));
        let (shown, door) = opened.transpose()?.unzip();
        std::mem::replace(&mut *lock(&self.ssh), door).map(|old| tokio::spawn(old.close()));
        self.report(|report| (report.doors.has_ssh, report.ssh_door) = (is_on, shown));
        Ok(())
    }

    fn set_relay(&mut self, relay: Option<Relay>) -> anyhow::Result<()> {
        self.relay.take().map(|(old, _)| tokio::spawn(old.close()));
        self.report(|report| (report.doors.relay, report.relay) = (relay.clone(), RelayState::Connecting));
        let Some(relay) = relay else { return Ok(()) };
        let ((tell, token), ssh) = (self.reporter(|report| &mut report.relay), self.ssh.clone());
        let pass_on =
            move |stream, address| lock(&ssh).as_ref().map_or((), |door| door.take(stream, address));
        let door = SideDoor::relay(&self.server, relay, tell, pass_on);
        self.relay = Some((door.inspect_err(|_| self.report(|report| report.doors.relay = None))?, token));
        Ok(())
    }

    fn set_tunnel(&mut self, services: Services) -> anyhow::Result<()> {
        self.tunnel.take().map(|(old, _)| tokio::spawn(old.close()));
        self.report(|report| {
            (report.doors.tunnel, report.tunnel) = (services.clone(), TunnelState::default())
        });
        if !services.is_empty() {
            let (tell, token) = self.reporter(|report| &mut report.tunnel);
            let door = SideDoor::tunnel(&self.server, services, self.plan.flags.outside.link(), tell);
            self.tunnel =
                Some((door.inspect_err(|_| self.report(|report| report.doors.tunnel.0.clear()))?, token));
        }
        Ok(())
    }

    /// Lets a door's thread fill in one part of the report, until the token is dropped.
    fn reporter<T: PartialEq>(&self, part: fn(&mut DoorReport) -> &mut T) -> (impl Fn(T) + use<T>, Arc<()>) {
        let (reports, token) = (self.plan.report.clone(), Arc::new(()));
        let is_current = Arc::downgrade(&token);
        let tell = move |state: T| {
            reports.send_if_modified(|report| {
                let is_news = is_current.strong_count() > 0 && *part(report) != state;
                if is_news {
                    (*part(report), report.refusal) = (state, None);
                }
                is_news
            });
        };
        (tell, token)
    }

    fn set_announced(&mut self, is_on: bool) -> anyhow::Result<()> {
        self.announcement.take().map(|old| tokio::spawn(old.withdraw()));
        self.report(|report| report.doors.is_announced = false);
        if is_on {
            ensure!(
                !self.plan.flags.is_local(),
                "this server listens only on this machine, so it is not announced"
            );
            let announcement = Announcement::new(&self.plan.name, self.address);
            self.announcement =
                Some(announcement.map_err(|why| anyhow!("cannot announce this server: {why}"))?);
            self.report(|report| report.doors.is_announced = true);
        }
        Ok(())
    }

    fn report(&self, change: impl FnOnce(&mut DoorReport)) {
        self.plan.report.send_modify(|report| {
            report.refusal = None;
            change(report);
        });
    }
}

fn lock(ssh: &Mutex<Option<SshDoor>>) -> MutexGuard<'_, Option<SshDoor>> {
    ssh.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Raises the limit on open files, and says how many connections then fit. Past that number people are
/// told that the server is full, where running out of files would leave them waiting.
pub(crate) fn make_room_for(wanted: u32) -> u32 {
    let Ok(files) = rlimit::increase_nofile_limit(u64::from(wanted) + OTHER_FILES) else { return wanted };
    let fitting = files.saturating_sub(OTHER_FILES).max(files / 2).min(wanted.into()) as u32;
    if fitting < wanted {
        tracing::warn!(
            "taking only {fitting} connections, because `ulimit -Hn` allows only {files} open files"
        );
    }
    fitting
}
