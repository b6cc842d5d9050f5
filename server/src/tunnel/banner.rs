//! Finding the link in what an SSH service prints, among colour codes and links to its manual.

use std::cell::RefCell;
use std::cmp::Reverse;

use anstream::adapter::StripBytes;
use arcade_protocol::{Authority, is_local_name, is_public};
use tokio::sync::Notify;
use url::{Host, Url};

/// What is printed past this, before it has been looked at, is dropped.
const MAX_BYTES: usize = 16 << 10;
const MAX_LINE_BYTES: usize = 1 << 10;
const MAX_LINK_BYTES: usize = 200;
const MAX_LINKS: usize = 8;

#[derive(Default)]
pub(super) struct Banner {
    text: RefCell<(StripBytes, Vec<u8>)>,
    pub(super) grown: Notify,
}

pub(super) struct Printed {
    /// It ends in a slash.
    pub(super) link: Url,
    /// The words of its line that do not name its host.
    wording: String,
}

impl Banner {
    pub(super) fn add(&self, printed: &[u8]) {
        let (colours, text) = &mut *self.text.borrow_mut();
        colours.strip_next(printed).for_each(|plain| text.extend(plain));
        text.truncate(MAX_BYTES);
        self.grown.notify_one();
    }

    /// Those printed since the last call that could be a tunnel's, the likeliest first.
    pub(super) fn take_links(&self, service: &Authority) -> Vec<Printed> {
        let (text, mut links) = (&mut self.text.borrow_mut().1, Vec::new());
        for line in String::from_utf8_lossy(text).lines().filter(|line| line.len() <= MAX_LINE_BYTES) {
            links.extend(line.split_whitespace().filter_map(|word| link(word, service)).map(|link| {
                let wording = line.split_whitespace().filter(|word| !word.contains(host(&link))).collect();
                Printed { link, wording }
            }));
        }
        // The last line may be unfinished.
        let last_line = text.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        text.drain(..if text.len() - last_line > MAX_LINE_BYTES { text.len() } else { last_line });

        // A name that was made up for a tunnel is longer than a web site's.
        links.sort_by_key(|Printed { link, .. }| {
            (!is_own(link, service), link.path() != "/", Reverse(host(link).len()), link.scheme() != "https")
        });
        links.dedup_by(|one, other| {
            host(&one.link) == host(&other.link) && one.link.path() == other.link.path()
        });
        links.truncate(MAX_LINKS);
        links
    }
}

impl Printed {
    /// Some services print each request, so a stranger can have words printed, but not alone on a line.
    pub(super) fn is_worded_like(&self, other: &Self) -> bool {
        self.wording == other.wording
    }
}

/// Whether it is under the service's own name.
pub(super) fn is_own(link: &Url, service: &Authority) -> bool {
    host(link) == service.host || host(link).ends_with(&format!(".{}", service.host))
}

/// A new name must be like the old.
pub(super) fn may_follow(old: &Url, new: &Url) -> bool {
    let parent = |link: &Url| link.domain().and_then(|name| Some(name.split_once('.')?.1.to_owned()));
    let are_siblings = parent(old).is_some_and(|it| it.contains('.')) && parent(old) == parent(new);
    new != old && new.scheme() == old.scheme() && (host(old) == host(new) || are_siblings)
}

fn link(word: &str, service: &Authority) -> Option<Url> {
    let word = word.trim_start_matches(['<', '(', '"']).trim_end_matches(['>', ')', '"', ',', '.', ';', '!']);
    let link = Url::parse(&format!("{}/", word.trim_end_matches('/'))).ok()?;
    let is_plain = matches!(link.scheme(), "http" | "https")
        && link.as_str() == format!("{}{}", link.origin().ascii_serialization(), link.path())
        && link.as_str().len() <= MAX_LINK_BYTES
        && Authority::parse(host(&link), 1).is_ok();
    // A service must not be able to send this machine to its own network.
    let is_outside = match link.host()? {
        Host::Domain(name) => !is_local_name(name),
        Host::Ipv4(ip) => is_public(ip.into()),
        Host::Ipv6(_) => false,
    };
    let is_likely = is_own(&link, service) || (link.path() == "/" && (is_outside || service.is_loopback()));
    (is_plain && is_likely).then_some(link)
}

fn host(link: &Url) -> &str {
    link.host_str().unwrap_or_default().trim_matches(['[', ']'])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn links(service: &str, pieces: &[&str]) -> Vec<String> {
        let (banner, service) = (Banner::default(), Authority { host: service.into(), port: 22 });
        let read = |piece: &&str| {
            banner.add(piece.as_bytes());
            banner.take_links(&service).into_iter().map(|it| it.link.into()).collect()
        };
        pieces.iter().map(read).last().unwrap()
    }

    #[test]
    fn the_link_is_found_among_colours_and_other_links() {
        let srv_us =
            "Support: https://chat.example/6YnH\r\n1: https://qp556ma7.srv.us/, https://b.gh.srv.us/\r\n";
        assert_eq!(links("srv.us", &[srv_us]), ["https://qp556ma7.srv.us/", "https://b.gh.srv.us/"]);
        let sish = "\x1b[44mHTTP\x1b[0m: http://x.sish.test\r\n\x1b[44mHTTPS\x1b[0m: \x1b[1mhttps://x.sish.test\x1b[0m";
        assert_eq!(links("sish.test", &[sish]), ["https://x.sish.test/"]);
        let other = "See https://help.example.\nTunnelled: https://0123456789abcd.lhr.test\n";
        assert_eq!(links("run.test", &[other])[0], "https://0123456789abcd.lhr.test/");
        assert_eq!(links("192.0.2.1", &["at <http://192.0.", "2.1:8080/a>\n"]), ["http://192.0.2.1:8080/a/"]);
    }

    #[test]
    fn a_service_cannot_name_this_network_or_anything_but_a_plain_link() {
        let long = format!("https://s.test/{}", "a".repeat(MAX_BYTES));
        let words = "http://127.0.0.1:1 http://192.168.1.1 http://169.254.0.9 http://[::1] http://printer \
            http://nas.local http://nas.lan http://nas.local. http://100.64.0.1 http://224.0.0.1 \
            http://2130706433 file://s.test/etc https://u:p@s.test https://s.test/?a https://s.test/#a";
        assert_eq!(links("s.test", &[&format!("{words}\n{long}")]), [""; 0]);
        assert_eq!(links("s.test", &[&long, "\nhttps://a.s.test"]), ["https://a.s.test/"]);
    }

    #[test]
    fn only_a_name_like_the_old_one_can_take_its_place() {
        let follows = |old: &str, new: &str| may_follow(&old.parse().unwrap(), &new.parse().unwrap());
        assert!(follows("https://a.lhr.test", "https://b.lhr.test"));
        assert!(follows("https://192.0.2.1", "https://192.0.2.1:8443"));
        for new in ["https://a.lhr.test", "http://b.lhr.test", "https://a.stranger.test"] {
            assert!(!follows("https://a.lhr.test", new), "{new}");
        }
        assert!(!follows("https://mine.test", "https://stranger.test"));
    }
}
