//! A server's data channels and one browser, joined by a network on the virtual clock.

use std::net::SocketAddr;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use arcade_net::stun;
use arcade_net::webrtc::{
    Approach, BadSignal, Channel, Channels, Credentials, End, FromPage, Identity, Output, ToPage, Whereabouts,
};
use arcade_protocol::{Authority, keyed_caller};

pub(crate) const GUEST: u64 = 7;
pub(crate) const SERVER_AT_HOME: &str = "192.168.1.10:7878";
pub(crate) const SERVER_OUTSIDE: &str = "198.51.100.2:7878";
pub(crate) const STUN: &str = "192.0.2.1:3478";
pub(crate) const FAR_AWAY: &str = "203.0.113.2:50000";
const STEP: Duration = Duration::from_millis(5);

static BROWSERS_IDENTITY: LazyLock<Identity> = LazyLock::new(|| Identity::new().unwrap());

pub(crate) struct Rig {
    pub(crate) server: Channels,
    pub(crate) browser: Option<Channel>,
    /// Where the browser's packets come from.
    pub(crate) at: SocketAddr,
    pub(crate) offer: Credentials,
    /// One way.
    pub(crate) delay: Duration,
    /// May change a packet, or lose it by giving false.
    pub(crate) meddle: Box<dyn FnMut(&mut Packet) -> bool>,
    pub(crate) now: Duration,
    pub(crate) signals: Vec<(Duration, ToPage)>,
    /// Where each of the server's packets was bound.
    pub(crate) sent_to: Vec<SocketAddr>,
    pub(crate) at_server: Vec<Vec<u8>>,
    pub(crate) at_browser: Vec<(Duration, Vec<u8>)>,
    pub(crate) opened: Vec<Duration>,
    on_the_way: Vec<(Duration, Packet)>,
    epoch: Instant,
}

pub(crate) struct Packet {
    pub(crate) is_for_server: bool,
    /// The end that is not the server.
    pub(crate) peer: SocketAddr,
    pub(crate) bytes: Vec<u8>,
}

pub(crate) fn address(text: &str) -> SocketAddr {
    text.parse().unwrap()
}

/// One that does not tell where its guest is.
pub(crate) fn tunnel() -> Approach {
    Approach::Indirect { from: keyed_caller(&[0; 32]) }
}

pub(crate) fn whereabouts(has_stun: bool) -> Whereabouts {
    let stun = has_stun.then(|| (Authority { host: "stun.test".into(), port: 3478 }, address(STUN)));
    Whereabouts { addresses: [SERVER_AT_HOME, "127.0.0.1:7878"].map(address).into(), stun }
}

impl Rig {
    /// The browser is at `at`, and has just come through the door.
    pub(crate) fn new(approach: Approach, at: &str, whereabouts: Whereabouts) -> Self {
        let mut server = Channels::new().unwrap();
        server.set_whereabouts(whereabouts);
        server.add(GUEST, approach, Duration::ZERO);
        let (ufrag, password) = ("abcd".into(), "p".repeat(24));
        Self {
            server,
            browser: None,
            at: address(at),
            offer: Credentials { ufrag, password, fingerprint: BROWSERS_IDENTITY.fingerprint() },
            delay: Duration::from_millis(75),
            meddle: Box::new(|_| true),
            now: Duration::ZERO,
            signals: Vec::new(),
            sent_to: Vec::new(),
            at_server: Vec::new(),
            at_browser: Vec::new(),
            opened: Vec::new(),
            on_the_way: Vec::new(),
            epoch: Instant::now(),
        }
    }

    /// Through a tunnel, from another home.
    pub(crate) fn far_away() -> Self {
        Self::new(tunnel(), FAR_AWAY, whereabouts(true))
    }

    pub(crate) fn make_offer(&mut self) -> Result<(), BadSignal> {
        self.server.take_signal(GUEST, FromPage::Offer(self.offer.clone()), self.now)
    }

    pub(crate) fn name(&mut self, at: &str) {
        self.server.take_signal(GUEST, FromPage::Candidate(candidate(address(at))), self.now).unwrap();
    }

    /// Offers, and waits long enough for a channel to open.
    pub(crate) fn connect(&mut self) {
        self.make_offer().unwrap();
        self.name(&self.at.to_string());
        self.run(Duration::from_secs(2));
    }

    pub(crate) fn run(&mut self, time: Duration) {
        for _ in 0..time.div_duration_f32(STEP).ceil() as u32 {
            self.now += STEP;
            let now = self.now;
            for (_, packet) in Vec::from_iter(self.on_the_way.extract_if(.., |(due, _)| *due <= now)) {
                self.deliver(packet);
            }
            if self.server.deadline().is_some_and(|deadline| deadline <= now) {
                self.server.advance(now);
            }
            while let Some(output) = self.server.poll() {
                self.take(output);
            }
            self.run_browser();
        }
    }

    fn deliver(&mut self, Packet { is_for_server, peer, bytes }: Packet) {
        if is_for_server {
            self.server.take_packet(peer, &bytes, self.now);
        } else if peer == address(STUN) {
            let answer = stun::answer(&bytes, address(SERVER_OUTSIDE));
            answer.into_iter().for_each(|bytes| self.post(Packet { is_for_server: true, peer, bytes }));
        } else if peer == self.at {
            let (from, now) = (address(SERVER_OUTSIDE), self.epoch + self.now);
            self.browser.take_if(|browser| browser.take(from, &bytes, now).is_err());
        }
    }

    fn take(&mut self, output: Output) {
        match output {
            Output::Packet(peer, bytes) => {
                self.sent_to.push(peer);
                self.post(Packet { is_for_server: false, peer, bytes });
            }
            Output::Signal(_, signal) => {
                let now = self.epoch + self.now;
                if let ToPage::Answer(answer) = &signal {
                    // Whichever address it was told, its packets get there.
                    let mut browser =
                        Channel::new(End::Browser, &BROWSERS_IDENTITY, &self.offer, answer, now);
                    browser.call(address(SERVER_OUTSIDE), now);
                    self.browser = Some(browser);
                }
                self.signals.push((self.now, signal));
            }
            Output::Opened(..) => self.opened.push(self.now),
            Output::Datagram(_, datagram) => self.at_server.push(datagram),
        }
    }

    fn run_browser(&mut self) {
        let now = self.epoch + self.now;
        self.browser.take_if(|browser| browser.advance(now).is_err());
        let Some(browser) = &mut self.browser else { return };
        self.at_browser.extend(browser.datagrams.drain(..).map(|datagram| (self.now, datagram)));
        for (_, bytes) in std::mem::take(&mut browser.packets) {
            self.post(Packet { is_for_server: true, peer: self.at, bytes });
        }
    }

    fn post(&mut self, mut packet: Packet) {
        if (self.meddle)(&mut packet) {
            self.on_the_way.push((self.now + self.delay, packet));
        }
    }
}

fn candidate(at: SocketAddr) -> String {
    format!("candidate:1 1 udp 1677729535 {} {} typ srflx raddr 0.0.0.0 rport 0", at.ip(), at.port())
}
