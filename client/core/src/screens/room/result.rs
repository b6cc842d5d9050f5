//! After a match, and all through a tournament: a verdict, one table, and what happens next.

use arcade_protocol::{Receipt, Saving};

use crate::context::Context;
use crate::description::{Block, Tone};
use crate::screens::next_up::{call, next_match};
use crate::screens::tables::{match_table, tournament_table};
use crate::screens::verdict::{Verdict, verdict};
use crate::session::Party;
use crate::words::{Words, say};

const HIGH_SCORES_NAMED: usize = 3;

pub(super) fn is_due(party: &Party) -> bool {
    party.result().is_some() || party.view.tournament.is_some()
}

pub(super) fn describe(party: &Party, context: &Context) -> Vec<Block> {
    let words = context.words();
    let table = match (&party.view.tournament, party.result()) {
        (Some(tournament), _) => tournament_table(tournament, party, words),
        (None, Some(result)) => match_table(result, party, context),
        (None, None) => return Vec::new(),
    };
    let Verdict { banner, headline } = verdict(party, words)
        .unwrap_or_else(|| Verdict { banner: say!(words, "tournament-title"), headline: String::new() });
    let saving = party.result().map(|result| match &result.saving {
        Saving::Pending => Tone::Muted.says(say!(words, "result-saving")),
        Saving::Saved(receipt) => Tone::Muted.says(records(receipt, words)),
        Saving::Failed(why) => Tone::Trouble.says(words.notice(why)),
    });
    let next = (!context.is_offline()).then(|| Tone::Plain.says(next_match(party, words)));
    let first = [Block::Verdict(banner), Tone::Strong.says(headline), table.into()];
    first.into_iter().chain(saving).chain(next).chain([Tone::Call.says(call(party, context))]).collect()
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
