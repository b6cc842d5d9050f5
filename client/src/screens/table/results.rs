//! Beside the people: the rules, or how the last match went and what it did to the records.

use arcade_protocol::{MatchResult, Receipt, Saving, Seat, TournamentView};
use ratatui::text::{Line, Span};

use crate::paint::{Look, Theme, wrap};
use crate::screens::scores::{rating_line, rivalry_line};
use crate::session::Party;
use crate::widgets::{options_text, pad};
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
    let rules = wrap(&say!(look.words, format!("{}-rules", party.rules.info.name)), width);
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

pub(super) fn tournament_lines(tournament: &TournamentView, look: &Look) -> Vec<Line<'static>> {
    let (theme, words) = (look.theme, &look.words);
    let row = |name: &str, [won, drawn, lost, margin]: [String; 4]| {
        format!("{}{won:>4}{drawn:>4}{lost:>4}{margin:>7}", pad(name, 20))
    };
    let headings = ["tournament-won", "tournament-drawn", "tournament-lost", "tournament-margin"]
        .map(|id| say!(words, id));
    let mut lines = vec![Line::styled(row(&say!(words, "tournament-title"), headings), theme.good.bold())];
    lines.extend(tournament.table.iter().zip(1..).map(|(entrant, rank)| {
        let figures = [
            entrant.won.to_string(),
            entrant.drawn.to_string(),
            entrant.lost.to_string(),
            format!("{:+}", entrant.margin),
        ];
        let is_champion = tournament.champion.as_ref() == Some(&entrant.name);
        let (mark, style) = match (is_champion, entrant.left) {
            (true, _) => (" ★", theme.accent.bold()),
            (false, true) => (" ×", theme.muted.plain()),
            (false, false) => ("", theme.text.plain()),
        };
        Line::styled(row(&format!("{rank:>2} {}", entrant.name), figures) + mark, style)
    }));
    let left = tournament
        .champion
        .is_none()
        .then(|| say!(words, "tournament-left", count = tournament.matches_left));
    let bye = tournament.bye.as_ref().map(|name| say!(words, "tournament-bye", name = name.as_str()));
    lines.extend(left.into_iter().chain(bye).map(|text| Line::styled(text, theme.muted.plain())));
    lines
}
