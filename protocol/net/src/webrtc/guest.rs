//! One browser's tries at a channel: it is invited, it offers, and after a failure it is invited again.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use arcade_protocol::Authority;
use data_encoding::HEXLOWER;
use is::{Candidate, Protocol};

use super::channel::{Channel, End};
use super::ice::MAX_ADDRESSES;
use super::reach::Approach;
use super::signal::{BadSignal, Credentials, FromPage, ToPage};
use super::{Ended, GuestId, Output, Shared};
use crate::{Bucket, Rate};

const OPENING_TIME: Duration = Duration::from_secs(10);
/// Before the next invitation. It doubles with each try that does not open.
const REST: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(300)];
/// A player sends a report and an acknowledgement on each tick at most.
const PACKETS: Rate = Rate::per_second(300, 600);
/// A ufrag is so many random digits, and then the guest's number.
const UFRAG_DIGITS: usize = 8;

pub(super) struct Guest {
    id: GuestId,
    approach: Approach,
    stage: Stage,
    rest: Duration,
}

enum Stage {
    /// With no end, there is nothing to try until the server's whereabouts change.
    Resting {
        until: Option<Duration>,
    },
    Invited,
    Trying(Box<Try>),
}

struct Try {
    channel: Channel,
    /// `None` once it has opened.
    give_up_at: Option<Duration>,
    named: Vec<SocketAddr>,
    /// How many of those have been called, or passed over.
    weighed: usize,
    told: Vec<Authority>,
    /// How many of the channel's addresses `Shared::routes` has.
    routed: usize,
    packets: Bucket,
}

pub(super) fn guest_in(ufrag: &str) -> Option<GuestId> {
    ufrag.get(UFRAG_DIGITS..)?.parse().ok()
}

impl Guest {
    pub(super) fn new(id: GuestId, approach: Approach) -> Self {
        Self { id, approach, stage: Stage::Resting { until: Some(Duration::ZERO) }, rest: REST[0] }
    }

    pub(super) fn take_signal(&mut self, signal: FromPage, shared: &mut Shared) -> Result<(), BadSignal> {
        match (signal, &mut self.stage) {
            (FromPage::Offer(offer), Stage::Invited) => self.answer(&offer, shared),
            (FromPage::Offer(_), _) => return Err(BadSignal::UNINVITED),
            (FromPage::Candidate(text), Stage::Trying(this)) if this.named.len() < MAX_ADDRESSES => {
                // A name, as in `.local`, does not parse.
                let candidate =
                    Candidate::from_sdp_string(&text).ok().filter(|it| it.proto() == Protocol::Udp);
                this.named.extend(
                    candidate.map(|it| it.addr()).filter(|named| arcade_protocol::is_public(named.ip())),
                );
            }
            // It may be for a try that has just ended.
            (FromPage::Candidate(_), _) => {}
        }
        Ok(())
    }

    pub(super) fn take_packet(
        &mut self,
        from: SocketAddr,
        packet: &[u8],
        shared: &Shared,
    ) -> Result<(), Ended> {
        if let Stage::Trying(this) = &mut self.stage
            && (this.channel.has_answered(from)
                || shared.reach(&self.approach, &this.named).may_deal_with(from.ip()))
            && this.packets.try_add(1, PACKETS, shared.now)
        {
            this.channel.take(from, packet, shared.instant())?;
        }
        Ok(())
    }

    pub(super) fn send(&mut self, datagram: &[u8]) {
        if let Stage::Trying(this) = &mut self.stage {
            this.channel.send(datagram);
        }
    }

    /// Cuts any rest short.
    pub(super) fn rouse(&mut self) {
        if let Stage::Resting { until } = &mut self.stage {
            *until = Some(Duration::ZERO);
        }
    }

    pub(super) fn deadline(&self, epoch: Instant) -> Option<Duration> {
        match &self.stage {
            Stage::Resting { until } => *until,
            Stage::Invited => None,
            Stage::Trying(this) => {
                let due = this.channel.deadline().map(|due| due.saturating_duration_since(epoch));
                due.into_iter().chain(this.give_up_at).min()
            }
        }
    }

    pub(super) fn advance(&mut self, shared: &mut Shared) -> Result<(), Ended> {
        match &mut self.stage {
            Stage::Resting { until: Some(until) } if *until <= shared.now => self.invite(shared),
            Stage::Resting { .. } | Stage::Invited => {}
            Stage::Trying(this) => {
                this.call_named(&self.approach, shared);
                this.channel.advance(shared.instant())?;
                if let Some(give_up_at) = this.give_up_at {
                    this.tell_candidates(self.id, &self.approach, shared);
                    if let Some(path) = this.channel.path() {
                        (this.give_up_at, self.rest) = (None, REST[0]);
                        shared.outputs.push_back(Output::Opened(self.id, path.ip()));
                    } else if give_up_at <= shared.now {
                        return Err("it did not open in time".into());
                    }
                }
                this.pass_on(self.id, shared);
            }
        }
        Ok(())
    }

    pub(super) fn give_up(&mut self, shared: &mut Shared) {
        let resting = Stage::Resting { until: Some(shared.now + self.rest) };
        self.rest = (2 * self.rest).min(REST[1]);
        if let Stage::Trying(this) = std::mem::replace(&mut self.stage, resting) {
            this.channel.addresses().for_each(|address| _ = shared.routes.remove(&(address, self.id)));
        }
    }

    fn invite(&mut self, shared: &mut Shared) {
        let reach = shared.reach(&self.approach, &[]);
        self.stage = Stage::Resting { until: None };
        if reach.is_worth_trying() {
            let stun = reach.stun().map(|(name, _)| name.to_string());
            shared.outputs.push_back(Output::Signal(self.id, ToPage::Invitation { stun }));
            self.stage = Stage::Invited;
        }
    }

    fn answer(&mut self, offer: &Credentials, shared: &mut Shared) {
        let reach = shared.reach(&self.approach, &[]);
        // The host may have taken their yes back since the invitation.
        let (true, Ok(random)) = (reach.is_worth_trying(), crate::random::<20>()) else {
            return self.give_up(shared);
        };
        if let Some(&(_, server)) = reach.stun() {
            shared.mapping.refresh(server, shared.now);
        }
        let digits = HEXLOWER.encode(&random);
        let (ufrag, password) = digits.split_at(UFRAG_DIGITS);
        let own = Credentials {
            ufrag: format!("{ufrag}{}", self.id),
            password: password.to_owned(),
            fingerprint: shared.identity.fingerprint(),
        };
        self.stage = Stage::Trying(Box::new(Try {
            channel: Channel::new(End::Server, &shared.identity, &own, offer, shared.instant()),
            give_up_at: Some(shared.now + OPENING_TIME),
            named: Vec::new(),
            weighed: 0,
            told: Vec::new(),
            routed: 0,
            packets: Bucket::default(),
        }));
        shared.outputs.push_back(Output::Signal(self.id, ToPage::Answer(own)));
    }
}

impl Try {
    /// Not until STUN has said which address is the host's own router.
    fn call_named(&mut self, approach: &Approach, shared: &Shared) {
        let reach = shared.reach(approach, &self.named);
        if reach.stun().is_none() || reach.mapped.is_some() {
            let new = &self.named[std::mem::replace(&mut self.weighed, self.named.len())..];
            new.iter()
                .filter(|&&it| reach.may_call(it))
                .for_each(|&it| self.channel.call(it, shared.instant()));
        }
    }

    fn tell_candidates(&mut self, id: GuestId, approach: &Approach, shared: &mut Shared) {
        let reach = shared.reach(approach, &self.named);
        for candidate in Vec::from_iter(reach.candidates()) {
            if !self.told.contains(&candidate) {
                self.told.push(candidate.clone());
                let Authority { host, port } = candidate;
                shared.outputs.push_back(Output::Signal(id, ToPage::Candidate { host, port }));
            }
        }
    }

    fn pass_on(&mut self, id: GuestId, shared: &mut Shared) {
        for address in self.channel.addresses().skip(self.routed) {
            self.routed += 1;
            shared.routes.insert((address, id));
        }
        for (to, packet) in std::mem::take(&mut self.channel.packets) {
            if self.channel.has_answered(to) || shared.may_send_unasked() {
                shared.outputs.push_back(Output::Packet(to, packet));
            }
        }
        shared.outputs.extend(self.channel.datagrams.drain(..).map(|it| Output::Datagram(id, it)));
    }
}
