//! Addresses as a browser writes them.

use arcade_protocol::{Authority, BadAuthority, RoomCode, printable};

use super::{Address, BadAddress, Flaw, Scheme, sub_path};

/// How a server's page is reached on its own ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Web {
    Http,
    Https,
}

impl Address {
    /// The server whose page is at `url`. No part of it is taken for a room's code.
    pub fn of_page(url: &str) -> Result<Self, BadAddress> {
        Self::parse_page(url.trim()).map_err(|flaw| BadAddress { text: printable(url), flaw })
    }

    /// Where a browser finds the same place. `None` if there is a key, which a browser cannot dial.
    pub fn link(&self, web: Web) -> Option<String> {
        let code = self.code.map(|code| code.to_string()).unwrap_or_default();
        self.key.is_none().then(|| format!("{}{}/{code}", self.origin(web), self.path))
    }

    /// As a browser sends it.
    pub fn origin(&self, web: Web) -> String {
        let (scheme, usual_port) = match (self.scheme, web) {
            (Scheme::Wss, _) | (Scheme::Bare, Web::Https) => ("https", ":443"),
            _ => ("http", ":80"),
        };
        let authority = self.authority();
        format!("{scheme}://{}", authority.strip_suffix(usual_port).unwrap_or(&authority))
    }

    /// The `Host` header, as a browser sends it. A tunnel may not know its name with the usual port after it.
    pub fn http_host(&self) -> String {
        self.origin(Web::Https).split_once("://").map(|(_, host)| host.to_owned()).unwrap_or_default()
    }

    /// Messages hold other links too. Ours end in a code, a slash or a port.
    pub(super) fn parse_link(text: &str) -> Result<Self, Flaw> {
        let link = text.split(['?', '#']).next().unwrap_or_default();
        let tidied = link
            .rsplit_once('/')
            .filter(|(_, last)| last.contains(['%', '&']))
            .and_then(|(start, last)| RoomCode::in_link(last).map(|code| format!("{start}/{code}")));
        let link = tidied.as_deref().unwrap_or(link);
        let page = Self::parse_page(link)?;
        let scheme = if page.scheme == Scheme::Wss { "wss" } else { "ws" };
        let address = Self::parse(&format!("{scheme}://{}{}", page.authority(), page.path))?;
        let is_whole =
            address.code.is_some() || link.ends_with('/') || link.ends_with(&format!(":{}", page.port));
        match address {
            // A chat program has made a link of an invite.
            _ if address.fingerprint.is_some() => Ok(Self {
                scheme: if address.path.is_empty() { Scheme::Bare } else { Scheme::Wss },
                ..address
            }),
            _ if is_whole => Ok(address),
            _ => Err(Flaw::Malformed("a link to a server ends in a room's code, a slash or a port")),
        }
    }

    fn parse_page(url: &str) -> Result<Self, Flaw> {
        let (scheme, rest) = url.split_once("://").unwrap_or_default();
        let (scheme, usual_port) = match scheme.to_ascii_lowercase().as_str() {
            "http" => (Scheme::Ws, 80),
            "https" => (Scheme::Wss, 443),
            _ => return Err(Flaw::Malformed("only http, https, ws and wss URLs are understood")),
        };
        let (authority, tail) = rest.split_once('/').unwrap_or((rest, ""));
        let at =
            Authority::parse(authority, usual_port).map_err(|BadAuthority(flaw)| Flaw::Malformed(flaw))?;
        Ok(Self { scheme, path: sub_path(&tail.split('/').collect::<Vec<_>>())?, ..Self::at(at, None) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_written_as_a_browser_would_and_leads_a_terminal_to_the_same_place() {
        for (address, link) in [
            ("ws://192.168.1.7:7878/K7QM2X", "http://192.168.1.7:7878/K7QM2X"),
            ("ws://[fd00::2]:7878", "http://[fd00::2]:7878/"),
            ("wss://example.org/arcade", "https://example.org/arcade/"),
            ("wss://example.org:80/a/b/K7QM2X", "https://example.org:80/a/b/K7QM2X"),
        ] {
            let address: Address = address.parse().unwrap();
            assert_eq!(address.link(Web::Http).unwrap(), link);
            for message in ["{}", "{}?watch", "come to <{}>, now!"] {
                assert_eq!(message.replace("{}", link).parse().as_ref(), Ok(&address), "{message}");
            }
        }
        assert_eq!("h:443".parse::<Address>().unwrap().link(Web::Https).unwrap(), "https://h/");
    }

    #[test]
    fn a_link_that_a_chat_program_has_added_to_leads_to_the_room() {
        for path in ["/K7QM2X%20", "/K7QM2X&x=1", "//K7QM2X", "/%E2%80%8BK7QM2X%C2%A0", "/k7qm2x%20see%20you"]
        {
            let address: Address = format!("https://h{path}").parse().unwrap();
            assert_eq!(address.link(Web::Http).unwrap(), "https://h/K7QM2X", "{path}");
        }
    }

    #[test]
    fn a_page_s_sub_path_is_never_a_code() {
        let page = Address::of_page(" HTTPS://Example.org/GAMES2/ ").unwrap();
        assert_eq!(
            (page.code, page.link(Web::Http).unwrap().as_str()),
            (None, "https://example.org/GAMES2/")
        );
        for wrong in ["example.org", "wss://example.org", "https://", "https://h/a?b", "https://u@h/"] {
            assert!(Address::of_page(wrong).is_err(), "{wrong}");
        }
    }
}
