//! Picking an address out of a message: past punctuation, markup and line breaks.

use std::cmp::Reverse;
use std::net::IpAddr;

use arcade_protocol::{RoomCode, printable, relay};

use super::{Address, Flaw, Scheme, ends_in_word};

/// How many lines an invite may have been broken over.
const MAX_PIECES: usize = 4;
/// May be part of an address, but at its end belong to the sentence or its markup.
const CLOSERS: [char; 6] = ['.', ':', '_', '~', '-', ']'];
const OPENERS: [char; 5] = ['.', '_', '~', '-', '['];
const ELLIPSIS: &str = "...";

/// Why a piece of the text may be what was meant, the strongest reason first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Likelihood {
    names_identity: bool,
    has_code: bool,
    follows_command: bool,
    is_ip: bool,
    pieces: Reverse<usize>,
    start: Reverse<usize>,
}

pub(super) fn find(text: &str) -> Result<Address, Flaw> {
    if text.contains(relay::SCHEME) {
        return Err(Flaw::Relay);
    }
    let exact = Address::parse(text.trim());
    if exact.is_ok() && (ends_in_word(text.trim()) || text.trim().ends_with('/')) {
        return exact;
    }
    let text = printable(text).replace('…', "... ");
    let words: Vec<_> = text.split(|c| !may_be_in_address(c)).filter(|word| !word.is_empty()).collect();
    let spans = (0..words.len()).flat_map(|start| (1..=MAX_PIECES).map(move |pieces| (start, pieces)));
    let best =
        spans.filter_map(|(start, pieces)| candidate(&words, start, pieces)).max_by(|a, b| a.0.cmp(&b.0));
    match best {
        Some((likelihood, address)) if likelihood.names_identity => Ok(address),
        _ if words.iter().any(|word| read(word) == Err(Flaw::WrongKey)) => Err(Flaw::WrongKey),
        _ if words.iter().any(|word| is_cut_short(word)) => Err(Flaw::CutShort),
        Some((_, address)) => Ok(address),
        None if words.len() > 1 && exact == Err(Flaw::CutShort) => {
            Err(Flaw::Malformed("no word in it names a host"))
        }
        None => exact,
    }
}

/// A code by itself, punctuation aside, or the one in an invite.
pub fn room_code_in(text: &str) -> Option<RoomCode> {
    let alone = text.trim_matches(|letter: char| !letter.is_alphanumeric()).parse().ok();
    alone.or_else(|| find(text).ok()?.code)
}

fn may_be_in_address(letter: char) -> bool {
    letter.is_alphanumeric() || "./:+-_[]%~@=".contains(letter)
}

/// Any word is a possible host name, so among other words an address must look like one.
fn candidate(words: &[&str], start: usize, pieces: usize) -> Option<(Likelihood, Address)> {
    let text = words.get(start..start + pieces)?.concat();
    let address = read(&text).ok()?;
    let likelihood = Likelihood {
        names_identity: address.names_identity(),
        has_code: address.code.is_some_and(RoomCode::is_plausible),
        follows_command: matches!(words[..start], [.., "arcade", "join" | "watch"]),
        is_ip: address.host.parse::<IpAddr>().is_ok(),
        pieces: Reverse(pieces),
        start: Reverse(start),
    };
    let is_only_word = words.iter().filter(|word| word.contains(char::is_alphanumeric)).nth(1).is_none();
    let stands_out =
        is_only_word || likelihood.follows_command || address.scheme != Scheme::Bare || names_server(&text);
    (likelihood.names_identity || likelihood.has_code || (pieces == 1 && stands_out))
        .then_some((likelihood, address))
}

fn read(word: &str) -> Result<Address, Flaw> {
    let bare = word.trim_end_matches(CLOSERS);
    let unwrapped = bare.trim_start_matches(OPENERS);
    // A chat program makes a web link of it, or a person leaves out the space in "play: …".
    let after_label = || {
        let address = Address::parse(unwrapped.split_once(':')?.1.trim_start_matches('/')).ok()?;
        address.names_identity().then_some(address)
    };
    let untrimmed = || Address::parse(word).ok().filter(|address| address.host.contains(':') && bare != word);
    Address::parse(unwrapped)
        .or_else(|flaw| Address::parse(bare).ok().or_else(untrimmed).or_else(after_label).ok_or(flaw))
}

/// Unlike "8:30" or "and/or", it starts with an IP address, or with a name and a port.
fn names_server(word: &str) -> bool {
    let word = word.split_once("://").map_or(word, |(_, rest)| rest);
    let authority = word.split('/').next().unwrap_or_default().trim_end_matches(CLOSERS);
    read(authority).is_ok_and(|address| {
        let has_port = authority.contains(':') && address.host.contains(char::is_alphabetic);
        has_port || address.key.is_some() || address.host.parse::<IpAddr>().is_ok()
    })
}

fn is_cut_short(word: &str) -> bool {
    let without_link = word.trim_start_matches("http://").trim_start_matches("https://");
    let lacks_end = read(word).is_err() && read(without_link) == Err(Flaw::CutShort);
    names_server(word) && (word.contains(ELLIPSIS) || lacks_end)
}

#[cfg(test)]
mod tests {
    use super::*;

    const INVITE: &str = "192.168.1.7:7878/K7QM2X/abcdefghijklmnopqrstuvwxya";

    fn found(text: &str) -> Result<String, Flaw> {
        find(text).map(|address| address.to_string())
    }

    #[test]
    fn an_address_is_found_in_whatever_was_put_around_it() {
        let addresses = [
            INVITE,
            "fd00::2+7878/K7QM2X",
            "wss://example.org:443/arcade/K7QM2X",
            "example.org:7000",
            "10.0.0.2:7878",
        ];
        for address in addresses {
            for message in [
                "{}.",
                "<{}>",
                "({})!",
                "[{}]",
                "“{}”",
                "**{}**",
                "_{}_",
                "come and play: {}",
                "¿jugamos? {}, a las 8:30",
                "[20:31] ana: arcade join {} and/or call me",
                "```\n$ arcade join {}\n```",
                "│ arcade join {} │\r\n│ ssh -t -p 2222 10.0.0.9 K7QM2X │",
                "\u{feff}{}\u{200b}\u{a0}🎮",
            ] {
                assert_eq!(found(&message.replace("{}", address)).as_deref(), Ok(address), "{message}");
            }
        }
    }

    #[test]
    fn an_invite_is_found_where_it_was_made_a_link_or_runs_into_other_words() {
        for message in ["<http://{}|{}>", "[join](http://{})", "play:{}", "{}...", "not 10.0.0.1 but {}"] {
            assert_eq!(found(&message.replace("{}", INVITE)).as_deref(), Ok(INVITE), "{message}");
        }
    }

    #[test]
    fn an_invite_may_be_broken_anywhere() {
        for (start, end) in (1..INVITE.len()).map(|at| INVITE.split_at(at)) {
            for gap in ["\n", "\r\n> ", " ", " │\n│ "] {
                let message = format!("run arcade join {start}{gap}{end} now");
                assert_eq!(found(&message).as_deref(), Ok(INVITE), "{message}");
            }
        }
    }

    #[test]
    fn an_invite_that_is_cut_short_says_so() {
        for length in [19, 22, 25, 30, 49] {
            for message in ["{}", "come and play: {}", "<http://{}>", "{}…", "arcade join {}... see you"] {
                let message = message.replace("{}", &INVITE[..length]);
                assert_eq!(found(&message), Err(Flaw::CutShort), "{message}");
            }
        }
        assert_eq!(found("192.168.1.7:78…"), Err(Flaw::CutShort));
    }

    #[test]
    fn ordinary_words_name_no_server() {
        for message in
            ["come and play", "see you at 8:30", "yes/please, and/or notes.txt", "http://example.org"]
        {
            assert!(matches!(found(message), Err(Flaw::Malformed(_))), "{message}");
        }
        assert_eq!(found("<localhost>.").as_deref(), Ok("localhost:7878"));
        assert_eq!(found("arcade join attic").as_deref(), Ok("attic:7878"));
    }
}
