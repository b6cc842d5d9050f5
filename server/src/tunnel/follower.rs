//! Finding which link that an SSH service prints leads here, and following it when it changes.

use std::convert::Infallible;
use std::time::Duration;

use arcade_protocol::Authority;
use arcade_protocol::tunnel::{Stage, TunnelFault};
use tokio::time::{Instant, sleep, timeout};
use url::Url;

use super::Attempt;
use super::banner::{self, Banner, Printed};
use super::probe::{Miss, probe};

const PATIENCE: Duration = Duration::from_secs(15);
/// For the rest of a banner, which may have a likelier link than the one that has come.
const BANNER_TIME: Duration = Duration::from_secs(1);
const PROBE_EVERY: Duration = Duration::from_secs(30);
const MISSES_WHEN_DEAD: u32 = 2;
const MAX_OTHER_SITES: usize = 64;

pub(super) struct Follower<'a> {
    pub(super) banner: &'a Banner,
    /// Whose names are the likeliest.
    pub(super) owner: &'a Authority,
    /// Whether the user named the service, which may then give any link.
    pub(super) is_named: bool,
    pub(super) has_guests: &'a dyn Fn() -> bool,
    pub(super) attempt: &'a Attempt<'a>,
}

impl Follower<'_> {
    pub(super) async fn run(&self) -> Result<Infallible, TunnelFault> {
        let (mut open, mut probed, mut misses) = (self.first_link().await?, Instant::now(), 0);
        self.attempt.reach(Stage::Open(open.link.to_string()));
        loop {
            let _ = timeout(PROBE_EVERY, self.banner.grown.notified()).await;
            sleep(BANNER_TIME).await;
            if let Some(new) = self.successor(&open).await {
                (open, misses) = (new, 0);
                self.attempt.reach(Stage::Open(open.link.to_string()));
            } else if probed.elapsed() >= PROBE_EVERY {
                // No answer at all is this machine's trouble, and starting over would drop any guests.
                match self.probe(&open.link).await {
                    Err(miss) if miss.is_gone() && !(self.has_guests)() => {
                        misses += 1;
                        if misses == MISSES_WHEN_DEAD {
                            return Err(miss.into());
                        }
                    }
                    _ => misses = 0,
                }
                probed = Instant::now();
            }
        }
    }

    async fn first_link(&self) -> Result<Printed, TunnelFault> {
        let (deadline, mut fault, mut again) = (Instant::now() + PATIENCE, None, None);
        while Instant::now() < deadline {
            sleep(BANNER_TIME).await;
            for printed in self.candidates().into_iter().chain(again.take()) {
                if self.attempt.setup.needs_tls && printed.link.scheme() != "https" {
                    fault.get_or_insert(TunnelFault::DeadLink("--require-tls refuses plain http".into()));
                    continue;
                }
                self.attempt.reach(Stage::Checking);
                let is_own = banner::is_own(&printed.link, self.owner);
                match self.probe(&printed.link).await {
                    Ok(()) => return Ok(printed),
                    Err(Miss::Elsewhere(..429)) if !is_own => self.pass_over(printed.link),
                    Err(miss) => {
                        fault.get_or_insert(miss.into());
                        // It may work in a moment. Others' names are not asked again and again.
                        again = again.or(is_own.then_some(printed));
                    }
                }
            }
        }
        Err(fault.unwrap_or(TunnelFault::NoLink))
    }

    async fn successor(&self, open: &Printed) -> Option<Printed> {
        for new in self.candidates().into_iter().filter(|new| banner::may_follow(&open.link, &new.link)) {
            let is_meant =
                new.is_worded_like(open) || self.probe(&open.link).await.is_err_and(|miss| miss.is_gone());
            if is_meant && self.probe(&new.link).await.is_ok() {
                return Some(new);
            }
        }
        None
    }

    fn candidates(&self) -> Vec<Printed> {
        let (mut links, other_sites) =
            (self.banner.take_links(self.owner), self.attempt.progress.other_sites.borrow());
        links.retain(|Printed { link, .. }| {
            !other_sites.contains(link)
                && (self.is_named || (link.scheme() == "https" && banner::is_own(link, self.owner)))
        });
        links
    }

    /// It is some web site, such as one in a message of the day, and is left alone from now on.
    fn pass_over(&self, link: Url) {
        let mut other_sites = self.attempt.progress.other_sites.borrow_mut();
        other_sites.truncate(MAX_OTHER_SITES);
        other_sites.push(link);
    }

    async fn probe(&self, link: &Url) -> Result<(), Miss> {
        probe(link.as_str(), &self.attempt.setup.mark).await
    }
}
