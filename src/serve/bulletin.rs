//! What `arcade serve` prints of the ways to it, at its start and whenever they change.

use std::io::{self, Write};

use arcade_client::{Address, DoorReport, Reach, Seclusion};
use arcade_protocol::Authority;
use arcade_protocol::relay::RelayState;
use tokio::sync::watch;

/// Never ends. `told` is the report whose `welcome` has been printed.
pub(super) async fn follow(mut reports: watch::Receiver<DoorReport>, told: &DoorReport) {
    let mut printed = [welcome(told), String::new(), String::new()];
    reports.mark_changed();
    while reports.changed().await.is_ok() {
        let report = reports.borrow_and_update().clone();
        let link = report.tunnel.link().map(|link| format!("link {link}\n")).unwrap_or_default();
        let outlets: [(_, &mut dyn Write); 3] = [
            (welcome(&report), &mut io::stderr()),
            (relay_lines(&report), &mut io::stdout()),
            (link, &mut io::stdout()),
        ];
        for ((text, outlet), before) in outlets.into_iter().zip(&mut printed) {
            if !text.is_empty() && text != *before {
                // A server whose output nobody reads still serves.
                let _ = outlet.write_all(text.as_bytes());
                *before = text;
            }
        }
    }
    std::future::pending().await
}

/// For people.
pub(super) fn welcome(report: &DoorReport) -> String {
    let lines = report.published().into_iter().chain(&report.addresses).map(|invite| {
        let who = match invite.reach() {
            Reach::Internet => "From anywhere",
            Reach::Network => "On this network",
            Reach::Machine => "On this machine",
        };
        let link = link_to(invite, report).map(|link| format!("  {link}  in a browser\n"));
        format!("{who}:\n  arcade join {invite}\n{}", link.unwrap_or_default())
    });
    let seclusion = report.seclusion.filter(|_| report.public_url.is_none());
    lines.chain(seclusion.map(|seclusion| format!("{}\n", explain(seclusion)))).collect()
}

pub(crate) fn explain(seclusion: Seclusion) -> &'static str {
    match seclusion {
        Seclusion::Offline => "This machine is on no network yet.",
        Seclusion::Vpn => "This machine's only address is on a VPN. Others need --tunnel, or a --public-url.",
        Seclusion::Container => {
            "Friends cannot reach a container's own address. They need --tunnel, or a --public-url."
        }
    }
}

/// For scripts.
fn relay_lines(report: &DoorReport) -> String {
    let (RelayState::Ready { at, lent, .. }, Some(by_key)) = (&report.relay, report.by_key()) else {
        return String::new();
    };
    let mut lines = format!("invite {by_key}\n");
    if let Some((lent, page)) = lent.as_ref().zip(report.lent_page()) {
        let on = |port| Authority { port, ..at.clone() };
        lines += &format!("lent port {}\n", Address::invite_at(on(lent.ports.game), page.fingerprint));
        lines.extend(link_to(&page, report).map(|link| format!("lent link {link}\n")));
        lines.extend(report.ssh_door.as_ref().map(|_| format!("lent ssh {}\n", on(lent.ports.ssh))));
    }
    lines
}

fn link_to(address: &Address, report: &DoorReport) -> Option<String> {
    address.link(report.web?)
}
