//! Each kind of record, as blocks.

use arcade_protocol::evening::PastCup;
use arcade_protocol::{HighScores, PastMatch, PlayerResult, Rating, Rivalry, Scores};

use crate::description::{Block, Cell, Table, Tone};
use crate::screens::tables::cup_table;
use crate::ui::paint::Look;
use crate::words::{Words, say};

pub(super) fn past_match(past: &PastMatch, host: Option<&str>, look: &Look) -> Block {
    let player = |player: &PlayerResult| {
        look.words.score(&player.name, player.score, player.left) + if player.won { " ★" } else { "" }
    };
    Block::Record {
        label: format!("{}  {}", (look.format_date)(past.finished_at), look.words.game(&past.game)),
        text: Vec::from_iter(past.players.iter().map(player)).join(", ") + &whereabouts(host, &look.words),
    }
}

pub(super) fn past_cup(cup: &PastCup, host: Option<&str>, look: &Look) -> [Block; 2] {
    let games = Vec::from_iter(cup.games.iter().map(|game| look.words.game(game))).join(", ");
    let heading =
        format!("{}  {games}{}", (look.format_date)(cup.finished_at), whereabouts(host, &look.words));
    [Tone::Muted.says(heading), cup_table(&cup.table, None, true, &look.words).into()]
}

fn whereabouts(host: Option<&str>, words: &Words) -> String {
    host.map(|host| format!(" · {}", say!(words, "scores-at", host = host))).unwrap_or_default()
}

pub(super) fn high_scores(scores: &HighScores, look: &Look) -> [Block; 3] {
    let (words, mut table) = (&look.words, Table::new(&[">", "", ">", ""], &look.words));
    let game = words.game(&scores.game);
    let title = if scores.offline { say!(words, "scores-offline", game = game) } else { game };
    for (best, rank) in scores.best.iter().zip(1..) {
        let (score, date) =
            (Tone::Plain.cell(best.score), Tone::Muted.cell((look.format_date)(best.finished_at)));
        table.push(false, [Tone::Muted.cell(rank), Cell::name(&best.name, false), score, date]);
    }
    [Tone::Heading.says(title), Tone::Muted.says(words.options(&scores.options)), table.into()]
}

pub(super) fn ratings(scores: &Scores, words: &Words) -> Vec<Block> {
    let of_game = |ratings: &[Rating]| {
        let mut table = Table::new(&["", ">", ""], words);
        for &Rating { ref name, rating, change, won, lost, .. } in ratings {
            let record = Tone::Muted.cell(format!("{won}-{lost}"));
            table.push(false, [Cell::name(name, false), Cell::Rating { rating, change }, record]);
        }
        [Tone::Heading.says(words.game(&ratings[0].game)), table.into()]
    };
    let games = scores.ratings.chunk_by(|a, b| a.game == b.game).flat_map(of_game);
    games.chain(rivalries(scores.head_to_head.iter(), words)).collect()
}

pub(super) fn rivalries<'a>(all: impl Iterator<Item = &'a Rivalry>, words: &Words) -> Vec<Block> {
    let line =
        |Rivalry { names, wins, .. }: &Rivalry| format!("{} {}-{} {}", names[0], wins[0], wins[1], names[1]);
    section("scores-head-to-head", all.map(|rivalry| Tone::Plain.says(line(rivalry))), words)
}

/// Empty with nothing to go under the heading.
pub(super) fn section(heading: &str, blocks: impl Iterator<Item = Block>, words: &Words) -> Vec<Block> {
    let mut blocks = blocks.peekable();
    blocks.peek().map(|_| Tone::Heading.says(say!(words, heading))).into_iter().chain(blocks).collect()
}
