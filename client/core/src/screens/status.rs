//! How the connection is doing, and how friends can join it.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::context::Context;
use crate::events::{Reach, Route};
use crate::play::Play;
use crate::session::{Connection, Session};
use crate::ui::paint::wrap;
use crate::ui::widgets::take_rows;
use crate::words::{Words, say};

/// The spectators and the ping, or that the connection is down.
pub(super) fn connection_status(session: &Session, words: &Words) -> String {
    if session.connection.is_lost() {
        return say!(words, "link-lost");
    }
    let watching = session
        .party()
        .map(|party| party.view.spectators)
        .filter(|&count| count > 0 && !session.is_offline());
    let watching = watching.map(|count| say!(words, "watching", count = count));
    let ping = session
        .connection
        .is_remote()
        .then(|| say!(words, "ping", ping = session.connection.round_trip().as_millis()));
    watching.into_iter().chain(ping).collect::<Vec<_>>().join(" · ")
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

/// Takes the rows that it needs from `area`. Each command has a row to itself, for copying.
pub(super) fn take_invite(context: &Context, area: &mut Rect) -> (Rect, Vec<Line<'static>>) {
    let Some(invite) = context.session.as_ref().and_then(|session| session.invites().next()) else {
        return Default::default();
    };
    let (theme, words) = (context.look.theme, context.words());
    let who = match invite.reach() {
        Reach::Internet => say!(words, "invite-internet"),
        Reach::Network => say!(words, "invite-network"),
        Reach::Machine => say!(words, "invite-machine"),
    };
    let styled =
        |text: &str, style| wrap(text, area.width).into_iter().map(move |line| Line::styled(line, style));
    let commands = context.invite_commands(&invite).join("\n");
    let lines: Vec<_> =
        styled(&who, theme.muted.plain()).chain(styled(&commands, theme.good.bold())).collect();
    let rows = take_rows(area, lines.len() as u16);
    take_rows(area, u16::from(area.height > 4));
    (rows, lines)
}
