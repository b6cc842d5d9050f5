//! Reports, which come as datagrams or on the stream, more than once and in any order.

use std::time::Duration;

use arcade_protocol::codec::{self, Format};
use arcade_protocol::datagram::{self, Report};
use arcade_protocol::{ClientMessage, Code};

use super::{Hub, Link, Place};
use crate::budget::price;
use crate::ids::LinkId;

impl Hub {
    /// The shell vouches that it is from the link's client. One that makes no sense, or that its sender cannot
    /// afford, is as good as lost.
    pub fn receive_datagram(&mut self, now: Duration, id: LinkId, bytes: &[u8]) {
        let Some(&Link { recipient, player: Some(_), .. }) = self.links.get(&id) else { return };
        self.out.budgets.set_time(now);
        if bytes.len() > datagram::MAX_BYTES || !self.out.budgets.can_afford(recipient) {
            return;
        }
        self.metrics.datagrams.inc();
        self.out_of_reserve(recipient, |hub| {
            hub.out.add_work(price::reading(bytes.len()));
            if let Ok(Some(ClientMessage::Report(report))) = codec::decode(Format::Binary, bytes)
                && report.inputs.len() <= datagram::MAX_INPUTS
            {
                hub.take_report(now, id, report, true);
            }
        });
    }

    pub(super) fn take_report(&mut self, now: Duration, id: LinkId, mut report: Report, is_datagram: bool) {
        if report.inputs.len() > datagram::MAX_INPUTS {
            return self.dismiss(now, id, Code::Malformed.with("cause", "report"));
        }
        let Some(link) = self.links.get_mut(&id) else { return };
        report.inputs.retain(|input| {
            let is_new = input.number > link.last_input;
            link.last_input = link.last_input.max(input.number);
            is_new
        });
        if let Some(stamp) = report.inputs.last().and_then(|input| input.tick) {
            link.patience.note_input(now, stamp, Some(report.arrivals.newest()), is_datagram);
        }
        // Each input counts as the message that it would have been. The stream has counted one already.
        let (place, weight) =
            (link.place, (report.inputs.len() as u32).saturating_sub((!is_datagram).into()));
        if let (true, Place::Room(room, member)) = (self.hear(now, id, weight), place) {
            self.in_room(now, room, |room, out| room.take_report(member, &report, is_datagram, out));
        }
    }
}
