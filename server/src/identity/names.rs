//! The names in use, no two of which a reader could take for each other.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::{IpAddr, SocketAddr};

use arcade_protocol::{Code, Dice, Name, Notice, Seat, household};
use ipnet::IpNet;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

use super::{PlayerId, REMEMBERED_PEOPLE};

const NUMBERED_NAMESAKES: i32 = 32;
/// Drawn as nothing, though Unicode calls them neither spaces nor ignorable: Braille's blank and a null note.
const BLANKS: [char; 2] = ['\u{2800}', '\u{1d159}'];

/// Both maps are by what a name looks like.
#[derive(Default)]
pub(crate) struct Names {
    in_use: HashMap<String, PlayerId>,
    /// The name on a record waits for its owner. Records from before that rule may share one.
    on_record: HashMap<String, Vec<PlayerId>>,
    regulars: HashMap<PlayerId, Look>,
}

/// What a name looks like, by Unicode's table of confusable characters (UTS #39). There are two ways to
/// look, because `Ian` is like both `ian` and `lan`, which are not like each other.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Look([String; 2]);

impl Look {
    pub(crate) fn of(name: &str) -> Self {
        let plain: String = name.nfkc().map(|c| if BLANKS.contains(&c) { ' ' } else { c }).collect();
        let outline = |text: &str| {
            let outline = skeleton(text).collect::<String>().to_lowercase();
            outline.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        Self([outline(&plain.to_lowercase()), outline(&plain)])
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        self.0.iter().any(|look| other.0.contains(look))
    }
}

/// The name that `typed` stands for, with its accents composed.
pub(crate) fn parse(typed: &str) -> Result<Name, Notice> {
    let name: Name = typed.parse().map_err(|_| Code::BadName)?;
    let name = name.as_str().nfc().collect::<String>().parse().unwrap_or(name);
    if Look::of(name.as_str()).0[0].is_empty() { Err(Code::BadName.into()) } else { Ok(name) }
}

/// The household of an address, also as a log or a URL has it, or of a network that is just one household.
pub(crate) fn address_in(typed: &str) -> Option<IpAddr> {
    let typed = typed.trim();
    let is_one_household = |network: &IpNet| household(network.network()) == household(network.broadcast());
    let address = typed.trim_matches(['[', ']']).parse().ok();
    let with_port = || typed.parse().ok().map(|address: SocketAddr| address.ip());
    let network = || typed.parse().ok().filter(is_one_household).map(|network| network.addr());
    address.or_else(with_port).or_else(network).map(household)
}

impl Names {
    pub(crate) fn owner(&self, name: &str) -> Option<PlayerId> {
        Look::of(name).0.iter().find_map(|look| self.in_use.get(look)).copied()
    }

    /// A name that is taken gets a number: the next one, or in a crowd of namesakes, any.
    pub(crate) fn claim(&mut self, player: PlayerId, wanted: &Name, dice: &mut Dice) -> Name {
        let (mut name, mut numbers) = (wanted.clone(), 2..=NUMBERED_NAMESAKES);
        loop {
            let look = Look::of(name.as_str());
            if !is_reserved(&name, &look) && look.0.iter().all(|look| self.is_free(look, player)) {
                self.in_use.extend(look.0.map(|look| (look, player)));
                return name;
            }
            let number = numbers.next().unwrap_or_else(|| dice.roll(NUMBERED_NAMESAKES..1_000_000));
            name = wanted.with_suffix(&format!("-{number}"));
        }
    }

    pub(crate) fn release(&mut self, name: &Name) {
        Look::of(name.as_str()).0.iter().for_each(|look| _ = self.in_use.remove(look));
    }

    /// Keeps `name` for `player`, in place of any that was kept for them before.
    pub(crate) fn put_on_record(&mut self, player: PlayerId, name: &Name) {
        self.take_off_record(player);
        // A server starts with the newest, and has room for as many again.
        if self.regulars.len() < 2 * REMEMBERED_PEOPLE {
            let look = self.regulars.entry(player).or_insert(Look::of(name.as_str()));
            look.0.iter().for_each(|look| self.on_record.entry(look.clone()).or_default().push(player));
        }
    }

    pub(crate) fn has_record(&self, player: PlayerId) -> bool {
        self.regulars.contains_key(&player)
    }

    pub(crate) fn on_record_for(&self, name: &Name) -> Option<PlayerId> {
        Look::of(name.as_str()).0.iter().find_map(|look| self.on_record.get(look)?.first()).copied()
    }

    pub(crate) fn take_off_record(&mut self, player: PlayerId) {
        for look in self.regulars.remove(&player).into_iter().flat_map(|look| look.0) {
            if let Entry::Occupied(mut owners) = self.on_record.entry(look) {
                owners.get_mut().retain(|&owner| owner != player);
                if owners.get().is_empty() {
                    owners.remove();
                }
            }
        }
    }

    fn is_free(&self, look: &str, player: PlayerId) -> bool {
        !self.in_use.contains_key(look)
            && self.on_record.get(look).is_none_or(|owners| owners.contains(&player))
    }

    #[cfg(test)]
    pub(crate) fn len(&self) -> usize {
        self.in_use.len()
    }
}

/// Rooms call bots `bot` or `bot-2` and a second person at a keyboard `ana+1`, and the host may ban an address.
fn is_reserved(name: &Name, look: &Look) -> bool {
    let is_bot = |look: &String| match look.strip_prefix("bot") {
        Some(rest) => {
            rest.is_empty() || (1..=Seat::MAX).any(|seat| skeleton(&format!("-{seat}")).eq(rest.chars()))
        }
        None => false,
    };
    let is_partner = |look: &String| look.ends_with(&skeleton("+1").collect::<String>());
    look.0.iter().any(|look| is_bot(look) || is_partner(look)) || address_in(name.as_str()).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the last of `typed` is called, when they arrive in order.
    fn last_of(typed: &[&str]) -> Result<String, Notice> {
        let (mut names, mut dice) = (Names::default(), Dice::new(1.into()));
        let mut claim = |typed| Ok(names.claim(PlayerId([0; 16]), &parse(typed)?, &mut dice).to_string());
        typed.iter().map(|typed| claim(typed)).last().unwrap()
    }

    #[test]
    fn a_look_alike_is_numbered() {
        for (first, second) in [
            ("René", "R\u{435}né"),
            ("René", "RENÉ"),
            ("René", "Ｒｅｎé"),
            ("Ian", "lan"),
            ("Ian", "ian"),
            ("Hugo", "\u{41d}ugo"),
            ("a b", "a  b"),
            ("a b", "a\u{2800}b"),
            ("ana", "a\u{200d}na"),
        ] {
            assert_eq!(last_of(&[first, second]), Ok(format!("{second}-2")));
        }
        assert_eq!(last_of(&["René", "Rene\u{301}"]).unwrap(), "René-2");
    }

    #[test]
    fn names_that_differ_to_the_eye_are_left_alone() {
        for (first, second) in
            [("René", "Rene"), ("ian", "lan"), ("小明", "小朋"), ("ana", "bottle"), ("👍", "👍🏽")]
        {
            assert_eq!(last_of(&[first, second]).unwrap(), second);
        }
    }

    #[test]
    fn a_name_that_looks_blank_is_refused() {
        for blank in
            ["\u{3164}", "\u{2800}\u{2800}", "\u{115f}", "\u{ffa0}", "\u{3164} \u{2800}", "\u{1d159}"]
        {
            assert_eq!(last_of(&[blank]), Err(Code::BadName.into()), "{blank:?}");
        }
    }

    #[test]
    fn nobody_is_called_like_a_bot_a_partner_or_an_address() {
        let called =
            ["bot", "B\u{41e}T", "bot-1", "ana+1", "192.0.2.1"].map(|name| last_of(&[name]).unwrap());
        assert_eq!(called, ["bot-7", "B\u{41e}T-7", "bot-1-2", "ana+1-2", "192.0.2.1-2"]);
        for address in ["192.0.2.1:7", "[192.0.2.1]", "192.0.2.1/32", "::1"] {
            assert_eq!(last_of(&[address]).unwrap(), format!("{address}-2"));
        }
    }

    #[test]
    fn a_name_whose_last_cluster_would_swallow_a_number_still_gets_one() {
        let name = format!("a\u{600}{}", "\u{605}".repeat(9));
        assert_eq!([last_of(&[&name]), last_of(&[&name, &name])], [Ok(name.clone()), Ok("a-2".to_owned())]);
    }
}
