//! How the connection is doing.

use std::time::Duration;

use crate::context::Context;
use crate::events::Route;
use crate::play::Play;
use crate::session::{Connection, Party};
use crate::words::{Words, say};

/// The spectators and the ping, or that the connection is down.
pub(super) fn connection_status(context: &Context) -> String {
    let (Some(session), words) = (&context.session, context.words()) else { return String::new() };
    if session.connection.is_lost() {
        return say!(
            words,
            if session.connection.shutdown.is_some() { "link-server-stopped" } else { "link-lost" }
        );
    }
    let watching = session.party().map(Party::watchers).filter(|&count| count > 0 && !session.is_offline());
    let watching = watching.map(|count| say!(words, "watching", count = count));
    let ping = session
        .connection
        .is_remote()
        .then(|| say!(words, "ping", ping = session.connection.round_trip().as_millis()));
    let knocks = session.door.as_ref().map(|door| door.knocks.len()).filter(|&count| count > 0);
    let knocks = knocks.map(|count| say!(words, "knocking", count = count));
    knocks.into_iter().chain(watching).chain(ping).collect::<Vec<_>>().join(" · ")
}

/// Why nothing is heard from the server, if nothing is.
pub(crate) fn outage(context: &Context) -> Option<String> {
    let (connection, words) = (&context.session.as_ref()?.connection, context.words());
    match &connection.shutdown {
        Some(why) => Some(format!("{} {}", words.notice(why), say!(words, "awaiting-restart"))),
        None => connection.is_lost().then(|| say!(words, "reconnecting")),
    }
}

/// The path that the match takes, if it crosses a network, and the measurements.
pub(super) fn figures(connection: &Connection, play: &Play, now: Duration, words: &Words) -> String {
    let path = match connection.route {
        Route::Relayed => "path-relayed",
        _ if connection.uses_datagrams(now) => "path-datagrams",
        _ => "path-stream",
    };
    let predictor = play.predictor();
    let measured = say!(
        words,
        "figures",
        ping = connection.round_trip().as_millis(),
        jitter = predictor.map_or(0, |predictor| predictor.jitter().as_millis()),
        lead = predictor.map_or(0, |predictor| predictor.lead()),
        late = predictor.map_or(0, |predictor| predictor.late_inputs),
        corrections = play.corrections,
        bytes = connection.bytes_per_second,
    );
    if connection.is_remote() { format!("{}  {measured}", say!(words, path)) } else { measured }
}
