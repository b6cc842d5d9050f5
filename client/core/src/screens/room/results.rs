//! Beside the people: the rules, or how the last match went and what it did to the records.

use arcade_protocol::{MatchResult, Receipt, Saving, Seat};
use ratatui::text::{Line, Span};

use crate::screens::scores::{rating_line, rivalry_line};
use crate::screens::standings::tournament_lines;
use crate::session::Party;
use crate::ui::paint::{Look, Theme, wrap};
use crate::ui::widgets::{options_text, pad};
use crate::words::say;

/// Before any match, the rules. What does not fit is left for the standings and the scores screen.
pub(super) fn lines(
    party: &Party,
    result: Option<&MatchResult>,
    (width, rows): (u16, usize),
    look: &Look,
) -> Vec<Line<'static>> {
    let mut lines = result.map(|result| result_lines(result, width, look)).unwrap_or_default();
    match (&party.view.tournament, result.map(|result| &result.saving)) {
        (Some(tournament), _) => lines.extend(tournament_lines(tournament, look)),
        (None, Some(Saving::Saved(receipt))) => lines.extend(record_lines(receipt, look)),
        (None, Some(_)) => {}
        (None, None) => return rules_lines(party, (width, rows), look),
    }
    lines.truncate(rows);
    lines
}

fn rules_lines(party: &Party, (width, rows): (u16, usize), look: &Look) -> Vec<Line<'static>> {
    let rules = wrap(&say!(look.words, format!("{}-rules", party.game.name())), width);
    let options = wrap(&format!("\n{}", options_text(&party.view.options, &look.words)), width);
    let has_room = rules.len() + options.len() <= rows;
    let options =
        options.into_iter().filter(|_| has_room).map(|line| Line::styled(line, look.theme.muted.plain()));
    rules.into_iter().map(Line::raw).chain(options).collect()
}

fn result_lines(result: &MatchResult, width: u16, look: &Look) -> Vec<Line<'static>> {
    let (theme, words) = (look.theme, &look.words);
    let saving = match result.saving {
        Saving::Pending => say!(words, "result-saving"),
        Saving::Saved(_) => say!(words, "result-saved"),
        Saving::Failed(_) => String::new(),
    };
    let heading = [
        Span::styled(pad(&say!(words, "result-title"), 20), theme.good.bold()),
        Span::styled(saving, theme.muted.plain()),
    ];
    let mut lines = vec![Line::from_iter(heading)];
    lines.extend(Seat::all(Seat::MAX).zip(&result.players).map(|(seat, player)| {
        Line::from_iter([
            Span::styled(Theme::mark(seat).to_string(), theme.player(seat).bold().reversed()),
            Span::styled(format!(" {}", pad(player.name.as_str(), 17)), theme.player(seat).bold()),
            Span::styled(format!("{:>6}", player.score), theme.text.bold()),
            Span::styled(if player.won { " ★" } else { "" }, theme.accent.bold()),
        ])
    }));
    if let Saving::Failed(why) = &result.saving {
        lines.extend(
            wrap(&words.notice(why), width).into_iter().map(|line| Line::styled(line, theme.danger.bold())),
        );
    }
    lines.push(Line::default());
    lines
}

fn record_lines(receipt: &Receipt, look: &Look) -> Vec<Line<'static>> {
    let heading = |id: &str| Line::styled(say!(look.words, id), look.theme.good.bold());
    let mut lines = Vec::new();
    if !receipt.ratings.is_empty() {
        lines.push(heading("scores-ratings"));
        lines.extend(receipt.ratings.iter().map(|rating| rating_line(rating, look)));
    }
    if let Some(rivalry) = &receipt.head_to_head {
        lines.extend([Line::default(), heading("scores-head-to-head"), rivalry_line(rivalry)]);
    }
    if !receipt.high_scores.is_empty() {
        lines.push(heading("scores-best"));
        let rows = receipt.high_scores.iter().zip(1..);
        lines.extend(rows.map(|(best, rank)| {
            Line::raw(format!("{rank:<2}{}{:>6}", pad(best.name.as_str(), 17), best.score))
        }));
    }
    lines
}
