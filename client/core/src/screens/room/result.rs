//! After a match, and all through a tournament: a verdict, one table, and what happens next.

use arcade_protocol::{Contest, MatchResult, Name, Receipt, Saving, Seat};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::context::Context;
use crate::screens::next_up::{call, next_match};
use crate::screens::tables::{by_points, muted, name_cell, status, tournament_table};
use crate::screens::verdict::{Verdict, place, verdict};
use crate::session::Party;
use crate::ui::paint::{Look, Page, Theme};
use crate::ui::widgets::{Table, banner, centred, take_rows};
use crate::words::{Words, say};

const HIGH_SCORES_NAMED: usize = 3;

pub(super) fn is_due(party: &Party) -> bool {
    party.result().is_some() || party.view.tournament.is_some()
}

/// Leaves `below` rows of `area` if it can, and says how many it took.
pub(super) fn draw(party: &Party, (area, below): (Rect, u16), page: &mut Page<'_>, context: &Context) -> u16 {
    let (look, theme, words, mut rest) = (page.look, page.look.theme, context.words(), area);
    let table = match (&party.view.tournament, party.result()) {
        (Some(tournament), _) => tournament_table(tournament, party, look),
        (None, Some(result)) => match_table(result, party, context),
        (None, None) => return 0,
    };
    let verdict = verdict(party, words)
        .unwrap_or_else(|| Verdict { banner: say!(words, "tournament-title"), headline: String::new() });
    let headline = centred(&verdict.headline, area.width, theme.text.bold());
    let records =
        party.result().map(|result| record_lines(&result.saving, area.width, look)).unwrap_or_default();
    let next = if context.is_offline() { String::new() } else { next_match(party, words) };
    let next = [
        centred(&next, area.width, theme.text.plain()),
        centred(&call(party, context), area.width, theme.accent.bold()),
    ]
    .concat();

    let banner_rows = if area.height < 28 { 3 } else { 5 };
    let text_rows = banner_rows + (headline.len() + records.len() + next.len()) as u16;
    // A full match's table comes before the chat.
    let table_rows =
        area.height.saturating_sub(text_rows + below).max(1 + Seat::MAX as u16).min(table.height());
    let spare = area.height.saturating_sub(text_rows + table_rows + below);
    let gap = |rank: u16| u16::from(spare > rank);
    take_rows(&mut rest, gap(2));
    banner(take_rows(&mut rest, banner_rows + gap(5)), &verdict.banner, Some(theme.accent), page);
    page.lines(take_rows(&mut rest, headline.len() as u16 + gap(0)), headline);
    page.block(take_rows(&mut rest, table_rows + gap(3)), table.lines(table_rows, look));
    page.lines(take_rows(&mut rest, records.len() as u16 + gap(1)), records);
    page.lines(take_rows(&mut rest, next.len() as u16 + gap(4)), next);
    area.height - rest.height
}

/// Those who played, best first and with the marks that they had. Then everyone else, by the evening's points.
fn match_table(result: &MatchResult, party: &Party, context: &Context) -> Table {
    let (look, is_online) = (&*context.look, !context.is_offline());
    let mut table = Table::new(
        &[">", "", "people-title", ">result-score", ">result-rating", ">result-evening", ""],
        look,
    );
    let evening = |name: &Name| match party.member_named(name).filter(|_| is_online) {
        Some(member) => [member.points.to_string().into(), status(member, party, look)],
        None => Default::default(),
    };
    let mut players: Vec<_> = Seat::all(Seat::MAX).zip(&result.players).collect();
    players.sort_by_key(|(_, player)| place(player, result));
    for (seat, player) in players {
        let is_own = party.myself().is_some_and(|me| me.name == player.name);
        let is_ranked = party.contest() == Contest::Versus && result.players.len() > 1;
        let cells = [
            if is_ranked { muted(place(player, result), look) } else { Line::default() },
            Span::styled(Theme::mark(seat).to_string(), look.theme.player(seat).bold().reversed()).into(),
            name_cell(&player.name, is_own, player.won, look),
            Line::styled(player.score.to_string(), look.theme.text.bold()),
            rating(&player.name, &result.saving, look),
        ];
        let [points, status] = evening(&player.name);
        let status = if player.left { muted(say!(look.words, "forfeit"), look) } else { status };
        table.push(is_own, cells.into_iter().chain([points, status]));
    }
    for member in by_points(party) {
        if is_online && result.players.iter().all(|player| player.name != member.name) {
            let (is_own, none) = (member.id == party.me, Line::default);
            let cells = [none(), none(), name_cell(&member.name, is_own, false, look), none(), none()];
            table.push(is_own, cells.into_iter().chain(evening(&member.name)));
        }
    }
    table
}

fn rating(name: &Name, saving: &Saving, look: &Look) -> Line<'static> {
    let Saving::Saved(receipt) = saving else { return Line::default() };
    let Some(rating) = receipt.ratings.iter().find(|rating| rating.name == *name) else {
        return Line::default();
    };
    let color = if rating.change < 0 { look.theme.danger } else { look.theme.good };
    Line::from_iter([
        Span::raw(rating.rating.to_string()),
        Span::styled(format!(" {:+3}", rating.change), color.plain()),
    ])
}

fn record_lines(saving: &Saving, width: u16, look: &Look) -> Vec<Line<'static>> {
    let (theme, words) = (look.theme, &look.words);
    match saving {
        Saving::Pending => centred(&say!(words, "result-saving"), width, theme.muted.plain()),
        Saving::Saved(receipt) => centred(&records(receipt, words), width, theme.muted.plain()),
        Saving::Failed(why) => centred(&words.notice(why), width, theme.danger.bold()),
    }
}

fn records(receipt: &Receipt, words: &Words) -> String {
    let rivalry = receipt.head_to_head.as_ref().map(|rivalry| {
        let ([one, other], [won, lost]) = (&rivalry.names, rivalry.wins);
        format!(" {}: {one} {won}-{lost} {other}", say!(words, "scores-head-to-head"))
    });
    let best = receipt
        .high_scores
        .iter()
        .take(HIGH_SCORES_NAMED)
        .map(|best| format!("{} {}", best.name, best.score));
    let best = (!receipt.high_scores.is_empty())
        .then(|| format!(" {}: {}", say!(words, "scores-best"), Vec::from_iter(best).join(", ")));
    say!(words, "result-saved") + &rivalry.or(best).unwrap_or_default()
}
