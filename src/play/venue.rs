//! The servers that a client runs in its own process.

use std::net::{IpAddr, Ipv4Addr};
use std::sync::{Mutex, MutexGuard, PoisonError};

use arcade_client::{DoorReport, Doors, Venue};
use arcade_protocol::Fingerprint;
use arcade_server::Server;
use tokio::io::DuplexStream;
use tokio::sync::watch;

use crate::serve::{Hosting, Plan};

const THIS_MACHINE: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

pub(super) struct Servers {
    plan: Plan,
    running: Mutex<Running>,
}

#[derive(Default)]
struct Running {
    offline: Option<Server>,
    hosting: Option<Hosting>,
}

impl Servers {
    pub(super) fn new(plan: Plan, hosting: Option<Hosting>) -> Self {
        Self { plan, running: Mutex::new(Running { offline: None, hosting }) }
    }

    fn start_hosting(&self) -> anyhow::Result<Server> {
        let hosting = &mut self.running().hosting;
        let hosting = match hosting {
            Some(hosting) => hosting,
            None => hosting.insert(Hosting::start(&self.plan)?),
        };
        Ok(hosting.server().clone())
    }

    fn start_offline(&self) -> anyhow::Result<Server> {
        Ok(match &mut self.running().offline {
            Some(server) => server.clone(),
            none => none.insert(Server::offline(self.plan.files.data_folder())?).clone(),
        })
    }

    fn running(&self) -> MutexGuard<'_, Running> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Venue for Servers {
    async fn offline(&self) -> Result<DuplexStream, String> {
        let server = self.start_offline().map_err(|error| format!("{error:#}"))?;
        Ok(server.connect(THIS_MACHINE).await)
    }

    async fn host(&self) -> Result<(DuplexStream, Option<Fingerprint>), String> {
        let server = self.start_hosting().map_err(|error| format!("{error:#}"))?;
        Ok((server.connect_host(THIS_MACHINE).await, server.fingerprint()))
    }

    fn guests(&self) -> u32 {
        self.running().hosting.as_ref().map_or(0, |hosting| hosting.server().guests())
    }

    fn doors(&self) -> watch::Receiver<DoorReport> {
        self.plan.report.subscribe()
    }

    fn set_doors(&self, doors: Doors) {
        let before = self.plan.report.borrow().doors.clone();
        match &mut self.running().hosting {
            Some(hosting) => hosting.set_doors(doors),
            None => self.plan.report.send_modify(|report| report.doors = doors),
        }
        self.plan.remember_doors(&before);
    }

    async fn close(&self) {
        let Running { offline, hosting } = std::mem::take(&mut *self.running());
        if let Some(hosting) = hosting {
            hosting.shut_down().await;
        }
        if let Some(server) = offline {
            server.shut_down().await;
        }
    }
}
