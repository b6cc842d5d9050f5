//! Where a room stands: a banner, a headline, the people, and the rules or the result.

use arcade_protocol::{Contest, MatchResult, Phase, Seat};
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Line;

use super::{has_had_seat, is_ready, people, results};
use crate::context::Context;
use crate::games::Epilogue;
use crate::screens::game_keys::controls;
use crate::session::Party;
use crate::ui::paint::{Page, wrap};
use crate::ui::widgets::{banner, options_text, take_rows};
use crate::words::{Words, say};

/// What the smallest window has room for, beside the invite and two lines of chat.
const COLUMN_ROWS: usize = 12;
/// The widths that the people need, alone and with the rules or a result beside them.
pub(super) const ONE_COLUMN: u16 = 40;
pub(super) const TWO_COLUMNS: u16 = 72;

/// Leaves `below` rows of `area` if it can, and says how many it took.
pub(super) fn draw(
    party: &Party,
    result: Option<&MatchResult>,
    (area, below): (Rect, u16),
    page: &mut Page<'_>,
    context: &Context,
) -> u16 {
    let (theme, words, mut rest) = (page.look.theme, context.words(), area);
    let headline = wrap(&headline(party, context), area.width);
    let banner_rows = if area.height < 28 { 3 } else { 5 };
    let heading_rows = banner_rows + headline.len() as u16;
    let columns = Layout::horizontal([Constraint::Length(33), Constraint::Fill(1)]).spacing(area.width / 30);
    let (left, right) = if area.width < TWO_COLUMNS {
        let mut people =
            people::lines(party, area.height.saturating_sub(heading_rows + 1).max(2).into(), context);
        let options = wrap(&format!("\n{}", options_text(&party.view.options, words)), area.width);
        if people.len() + options.len() < area.height.saturating_sub(heading_rows).into() {
            people.extend(options.into_iter().map(|line| Line::styled(line, theme.muted.plain())));
        }
        (people, Vec::new())
    } else {
        let width = columns.areas::<2>(area)[1].width;
        (
            people::lines(party, COLUMN_ROWS, context),
            results::lines(party, result, (width, COLUMN_ROWS), page.look),
        )
    };

    let column_rows = left.len().max(right.len()) as u16;
    let spare = area.height.saturating_sub(heading_rows + column_rows + 1 + below);
    // Blank rows are handed out in order of how much each helps.
    let gap = |rank: u16| u16::from(spare > rank);
    take_rows(&mut rest, gap(2));
    let heading =
        result.map_or_else(|| words.game(party.game.name()), |result| verdict(result, party, words));
    banner(take_rows(&mut rest, banner_rows + gap(5)), &heading, result.map(|_| theme.accent), page);
    page.lines(
        take_rows(&mut rest, headline.len() as u16 + gap(0)),
        headline.into_iter().map(|line| Line::styled(line, theme.text.bold()).centered()),
    );
    let rows = take_rows(&mut rest, column_rows + gap(1));
    let [left_area, right_area] = if right.is_empty() { [rows; 2] } else { columns.areas(rows) };
    page.lines(left_area, left);
    page.lines(right_area, right);
    if result.is_none() {
        let keys: Vec<_> = controls(party, context).into_iter().take(4).collect();
        page.hints(take_rows(&mut rest, 1 + gap(3)).outer(Margin::new(1, 0)), &keys);
    }
    area.height - rest.height
}

/// The large words over a result.
fn verdict(result: &MatchResult, party: &Party, words: &Words) -> String {
    let own = party.play.as_ref().map_or(&[][..], |play| &play.own);
    let has_won = matches!(own, [seat] if result.players.get(seat.index()).is_some_and(|player| player.won));
    let is_victory = epilogue(party, words).is_some_and(|epilogue| epilogue.is_victory);
    say!(words, if has_won || (is_victory && !own.is_empty()) { "banner-win" } else { "banner-over" })
}

/// What has happened, or else what everyone is waiting for.
fn headline(party: &Party, context: &Context) -> String {
    let words = context.words();
    if let Some(champion) = party.view.tournament.as_ref().and_then(|tournament| tournament.champion.as_ref())
    {
        return say!(words, "headline-champion", name = champion.as_str());
    }
    if let Some(result) = party.view.result.as_ref().filter(|_| party.view.phase == Phase::Finished) {
        let is_called =
            party.is_seated() && !is_ready(party) && (!has_had_seat(party) || party.is_in_tournament());
        let call = is_called.then(|| say!(words, "headline-your-turn"));
        let progress = epilogue(party, words).map(|epilogue| epilogue.progress);
        let parts = [Some(outcome(result, party, words)), progress, record(result, party, words), call];
        return Vec::from_iter(parts.into_iter().flatten()).join(" · ");
    }
    let id = match (party.has_empty_seat(), party.leads()) {
        _ if context.is_offline() => "headline-start",
        (true, true) => "headline-waiting-leader",
        (true, false) => "headline-waiting",
        _ if party.is_seated() && !is_ready(party) => "headline-get-ready",
        _ => "headline-waiting-ready",
    };
    say!(words, id)
}

fn epilogue(party: &Party, words: &Words) -> Option<Epilogue> {
    party.play.as_ref()?.epilogue(words)
}

/// That we have beaten it, or else for a team what it is. A private room sets none.
fn record(result: &MatchResult, party: &Party, words: &Words) -> Option<String> {
    let play = party.play.as_ref().filter(|play| !play.own.is_empty())?;
    let (record, is_together) = (play.record?, party.contest() == Contest::Together);
    let ours =
        Seat::all(Seat::MAX).zip(&result.players).filter(|(seat, _)| is_together || play.own.contains(seat));
    match ours.map(|(_, player)| i64::from(player.score)).sum::<i64>() {
        score if score > record.into() && !party.view.private => {
            Some(say!(words, "headline-record", score = score))
        }
        _ => is_together.then(|| say!(words, "scores-to-beat", score = record)),
    }
}

fn outcome(result: &MatchResult, party: &Party, words: &Words) -> String {
    let scores: Vec<_> = result.players.iter().map(|player| i64::from(player.score)).collect();
    match (result.players.iter().find(|player| player.won), &scores[..]) {
        (Some(winner), [left, right]) if *left.min(right) >= 0 => {
            say!(
                words,
                "headline-winner",
                name = winner.name.as_str(),
                scores = format!("{}-{}", left.max(right), left.min(right))
            )
        }
        (Some(winner), _) => say!(
            words,
            "headline-winner",
            name = winner.name.as_str(),
            scores = format!("({})", winner.score)
        ),
        (None, [_, _, ..]) if party.contest() == Contest::Versus => say!(words, "headline-draw"),
        (None, _) => {
            let is_victory = epilogue(party, words).is_some_and(|epilogue| epilogue.is_victory);
            say!(
                words,
                if is_victory { "headline-victory" } else { "headline-over" },
                score = scores.iter().sum::<i64>()
            )
        }
    }
}
