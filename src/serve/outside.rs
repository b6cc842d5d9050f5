//! The flags that make a server reachable from outside, and what they come to together with the settings.

use arcade_client::{Address, Consent, Settings, Web};
use arcade_protocol::relay::{OwnRelay, Relay};
use arcade_protocol::tunnel::Services;
use arcade_protocol::{Info, games};
use clap::error::ErrorKind;

use super::choices::Choices;

#[derive(Clone, clap::Args)]
pub(crate) struct Outside {
    /// Get a link that works from anywhere, through cloudflare, srv.us or ssh://USER@HOST[:PORT], which can read what
    /// browsers send. With no SERVICE, the first two in turn. With those, stun.cloudflare.com finds browsers a direct
    /// path, which shows them your IP address [default: the `tunnel` setting]
    #[arg(long, value_name = "SERVICE", conflicts_with = "no_tunnel")]
    tunnel: Option<Option<String>>,
    /// Use no tunnel, whatever the settings say
    #[arg(long)]
    no_tunnel: bool,
    /// Let terminals join from anywhere through the public relays of n0, which see addresses but not the game
    #[arg(long, conflicts_with_all = ["relay", "no_relay"])]
    internet: bool,
    /// The same through your own: the word that `arcade relay` prints [default: the `relay` setting]
    #[arg(long, value_name = "RELAY", conflicts_with = "no_relay")]
    relay: Option<String>,
    /// Use no relay, whatever the settings say
    #[arg(long)]
    no_relay: bool,
    /// Where a proxy or tunnel publishes this server, such as https://example.org/arcade. Invites use it
    #[arg(long, value_name = "URL", value_parser = public_url)]
    pub(super) public_url: Option<Address>,
}

impl Outside {
    /// The game in `arcade host --tunnel pong`, which would be taken for a service.
    pub(crate) fn take_game(&mut self) -> Option<&'static Info> {
        let service = self.tunnel.as_mut()?;
        games::named(service.as_deref()?).ok().inspect(|_| *service = None)
    }

    pub(crate) fn link(&self) -> Option<String> {
        self.public_url.as_ref()?.link(Web::Http)
    }

    /// An answer in the waiting room holds only where a host `is_attended`. Only a flag publishes a server that a flag
    /// has kept local.
    pub(crate) fn agreed(
        &self,
        settings: &Settings,
        chosen: &Choices,
        is_attended: bool,
        is_local: bool,
    ) -> Result<(Option<Relay>, Services), clap::Error> {
        let answered = match &settings.internet {
            Consent::Always(tunnel) if is_attended && !self.no_relay && !is_local => Some(tunnel),
            _ => None,
        };
        // Checked here and not by clap, whose errors repeat the value.
        let wrong = |flag, why: String| clap::Error::raw(ErrorKind::InvalidValue, format!("{flag}: {why}\n"));
        let relay = match (&self.relay, &settings.relay) {
            _ if self.internet => Some(Relay::Public),
            (Some(given), _) => {
                Some(Relay::Own(given.parse::<OwnRelay>().map_err(|why| wrong("--relay", why.to_string()))?))
            }
            (_, Some(own)) if !(self.no_relay || is_local || chosen.own_relay_off) => {
                Some(Relay::Own(own.clone()))
            }
            _ => answered.map(|_| Relay::Public),
        };
        let has_own =
            !settings.tunnel.is_empty() && !chosen.unwanted_tunnels.contains(&settings.tunnel.to_string());
        let tunnel = match self
            .tunnel
            .as_ref()
            .map(|given| given.as_deref().unwrap_or_default().parse::<Services>())
        {
            Some(Ok(named)) if !named.is_empty() => named,
            Some(Ok(_)) => Services::public(arcade_server::has_cloudflared()),
            Some(Err(why)) => return Err(wrong("--tunnel", why.to_string())),
            None if self.no_tunnel || is_local => Services::default(),
            None if has_own => settings.tunnel.clone(),
            // A relay of one's own gives a link too, with no stranger in the way.
            None => answered.filter(|_| relay == Some(Relay::Public)).cloned().unwrap_or_default(),
        };
        Ok((relay, tunnel))
    }
}

fn public_url(text: &str) -> Result<Address, &'static str> {
    Address::of_page(text)
        .map_err(|_| "give http:// or https://, a host and any sub-path, like https://example.org/arcade")
}

#[cfg(test)]
mod tests {
    use arcade_client::Setting;
    use clap::Parser;

    use super::*;
    use crate::serve::Flags;

    #[test]
    fn no_tunnel_is_opened_unless_that_very_service_was_agreed_to() {
        let own = format!("relay=relay://{0}@example.org:7879/{0}", "a".repeat(26));
        let (answered, named) = ("internet=always,srv.us", "tunnel=ssh://ana@h");
        for (flags, stored, is_attended, wanted) in [
            ("", "", true, ""),
            ("", "internet=always", true, ""),
            ("--internet", "", true, ""),
            ("", answered, true, "srv.us"),
            ("", answered, false, ""),
            ("--no-relay", answered, true, ""),
            ("--bind 127.0.0.1:0", answered, true, ""),
            ("", &format!("{answered} {own}"), true, ""),
            ("", named, false, "ssh://ana@h"),
            ("", "tunnel=true", false, "cloudflare,srv.us"),
            ("--no-tunnel", named, true, ""),
            ("--bind 127.0.0.1:0", named, true, ""),
            ("--bind 127.0.0.1:0 --tunnel srv.us", named, false, "srv.us"),
        ] {
            let mut settings = Settings::default();
            for (key, value) in stored.split(' ').filter_map(|setting| setting.split_once('=')) {
                settings.set(Setting::find(key).unwrap(), value).unwrap();
            }
            let parsed = Flags::parse_from(format!("arcade {flags}").split_whitespace());
            let doors = parsed.doors(&settings, Choices::default(), is_attended).unwrap();
            assert_eq!(doors.tunnel.to_string(), wanted, "{flags} {stored}");
        }
    }

    #[test]
    fn a_stranger_s_stun_server_is_used_only_beside_a_stranger_s_tunnel() {
        let own = format!("--relay relay://{0}@example.org:7879/{0}", "a".repeat(26));
        for (flags, setting, wanted) in [
            ("", "auto", ""),
            ("--internet", "auto", ""),
            ("--tunnel ssh://ana@h", "", ""),
            ("--tunnel srv.us", "auto", "stun.cloudflare.com:3478"),
            ("--tunnel cloudflare", "On", "stun.cloudflare.com:3478"),
            ("--tunnel srv.us", "off", ""),
            ("--tunnel srv.us", " STUN:Example.net ", "example.net:3478"),
            (&format!("--tunnel srv.us {own}"), "auto", "example.org:7879"),
            (&own, "stun://192.0.2.1:19302", "192.0.2.1:19302"),
        ] {
            let mut settings = Settings::default();
            settings.set(Setting::Stun, setting).unwrap();
            let parsed = Flags::parse_from(format!("arcade {flags}").split_whitespace());
            let server = parsed.doors(&settings, Choices::default(), true).unwrap().stun_server();
            assert_eq!(server.map(|it| it.to_string()).unwrap_or_default(), wanted, "{flags} {setting}");
        }
        assert!(Settings::default().set(Setting::Stun, "turn:example.net").is_err());
    }

    #[test]
    fn a_game_after_the_flag_is_not_taken_for_a_service() {
        let mut outside = Flags::parse_from(["arcade", "--tunnel", "Pong"]).outside;
        assert_eq!(outside.take_game().map(|game| game.name), Some("pong"));
        let (_, tunnel) = outside.agreed(&Settings::default(), &Choices::default(), true, false).unwrap();
        assert_eq!(tunnel.0.last().unwrap().name(), "srv.us");
    }
}
