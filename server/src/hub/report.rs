//! What the hub tells its host: the log, the metrics, and who is using the most.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use arcade_protocol::{Code, household};

use super::{Hub, Link};
use crate::budget::Usage;
use crate::ids::LinkId;
use crate::player::PlayerId;

const BUSIEST_LISTED: usize = 20;
const NAMES_PER_ADDRESS: usize = 3;
/// How often the log tells of addresses that were slowed, and of lines that were left out.
pub(super) const SUMMARY_EVERY: Duration = Duration::from_secs(60);

/// How a connection went, when it was not the hub that ended it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loss {
    Closed,
    /// It was reset, or failed.
    Broken,
    /// Too much was waiting to be sent to it.
    NotReading,
}

impl Hub {
    pub(crate) fn metrics(&mut self, now: Duration) -> String {
        self.out.budgets.set_time(now);
        let (metrics, rooms) = (&self.metrics, self.rooms.values());
        metrics.connections.set(self.links.len() as i64);
        metrics.rooms.set(rooms.len() as i64);
        metrics.private_rooms.set(rooms.clone().filter(|room| room.is_private()).count() as i64);
        metrics.matches.set(rooms.filter(|room| room.is_live()).count() as i64);
        let inputs = std::mem::take(&mut self.out.inputs);
        metrics.inputs.inc_by(inputs.taken);
        metrics.late_inputs.inc_by(inputs.late);
        metrics.work.inc_by((self.out.budgets.work_done().as_secs_f64() - metrics.work.get()).max(0.0));
        metrics.busiest.set(self.out.budgets.usage().first().map_or(0.0, |usage| usage.core_pct / 100.0));
        metrics.text()
    }

    pub(crate) fn busiest(&mut self, now: Duration) -> Vec<Usage> {
        self.out.budgets.set_time(now);
        let mut names = HashMap::<_, Vec<_>>::new();
        self.people.values().for_each(|person| names.entry(person.address).or_default().push(&person.name));
        let mut busiest = self.out.budgets.usage();
        busiest.truncate(BUSIEST_LISTED);
        for usage in &mut busiest {
            let mut names = names.remove(&usage.address).unwrap_or_default();
            names.sort();
            usage.names = names.into_iter().take(NAMES_PER_ADDRESS).cloned().collect();
            usage.rooms = *self.quotas.rooms(usage.address);
        }
        busiest
    }

    /// Only the code is logged. A notice's values may quote the peer, and so a password or a token.
    pub(crate) fn note_refusal(
        &mut self,
        now: Duration,
        address: IpAddr,
        player: Option<PlayerId>,
        why: &Code,
    ) {
        self.count_refusal(why.to_string());
        if self.quotas.allow_log(now, household(address)) {
            tracing::info!(name = self.name_for_log(player), %address, %why, "turned away");
        }
    }

    pub(super) fn note_loss(&mut self, now: Duration, id: LinkId, loss: Loss) {
        let Some(&Link { recipient, player, .. }) = self.links.get(&id) else { return };
        let why = match loss {
            Loss::Closed => "closed",
            Loss::Broken => "broken",
            Loss::NotReading => "not-reading",
        };
        if loss == Loss::NotReading {
            self.count_refusal(why.to_owned());
        }
        if self.quotas.allow_log(now, recipient.address) {
            tracing::info!(name = self.name_for_log(player), address = %recipient.address, %why, "disconnected");
        }
    }

    pub(super) fn log_summary(&mut self, now: Duration) {
        if let Some(usage) = self.busiest(now).into_iter().find(|usage| usage.slowed) {
            let Usage { address, connections, rooms, core_pct, .. } = usage;
            tracing::warn!(%address, connections, rooms, core_pct, "an address wants more than its share, and is slowed");
        }
        if let lines @ 1.. = std::mem::take(&mut self.quotas.lines_left_out) {
            tracing::info!(lines, "lines about busy addresses were left out of this log");
        }
    }

    fn name_for_log(&self, player: Option<PlayerId>) -> Option<&str> {
        self.people.get(&player?).map(|person| person.name.as_str())
    }

    fn count_refusal(&self, why: String) {
        self.metrics.turned_away.get_or_create(&[("why", why)]).inc();
    }
}
