//! News that belongs to no connection: of the doors of this user's own server, and of servers nearby.

use std::future::pending;

use arcade_client_core::events::{Address, DoorReport, Event, Nearby};
use arcade_net::nearby::Lookout;
use tokio::sync::watch;

pub(crate) struct Surroundings {
    doors: Option<watch::Receiver<DoorReport>>,
    lookout: Option<Lookout>,
    has_just_begun: bool,
}

impl Surroundings {
    pub(crate) fn new(mut doors: Option<watch::Receiver<DoorReport>>) -> Self {
        doors.iter_mut().for_each(watch::Receiver::mark_changed);
        Self { doors, lookout: None, has_just_begun: false }
    }

    /// A machine that cannot ask its LAN reports nothing, and the app then shows no list.
    pub(crate) fn look_nearby(&mut self, looks: bool) {
        self.lookout = looks.then(Lookout::new).and_then(Result::ok);
        self.has_just_begun = self.lookout.is_some();
    }

    /// Safe to cancel.
    pub(crate) async fn next(&mut self) -> Event {
        if std::mem::take(&mut self.has_just_begun) {
            return Event::Nearby(Vec::new());
        }
        let doors = async {
            let doors = self.doors.as_mut()?;
            doors.changed().await.ok().map(|()| doors.borrow_and_update().clone())
        };
        let nearby = async { Some(self.lookout.as_mut()?.next().await) };
        tokio::select! {
            Some(report) = doors => Event::Doors(Box::new(report)),
            Some(servers) = nearby => {
                let server = |(name, at)| Nearby { name, address: Address::invite(at, None) };
                Event::Nearby(servers.into_iter().map(server).collect())
            }
            else => pending().await,
        }
    }
}
