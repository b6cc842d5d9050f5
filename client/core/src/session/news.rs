//! What a change in the room means for the user.

use arcade_protocol::evening::{CupStage, CupView, Played};
use arcade_protocol::{Name, Notice, Seat};

use super::Party;
use crate::events::{Cue, Role};
use crate::games::Work;

/// Something to tell the user now.
pub(crate) enum News {
    Notice(Notice),
    /// The seat that was found is in someone else's room, whose game is not ours to set up.
    FileUnused,
    /// The room closed while the connection was down.
    RoomGone,
    NewCode,
    YourTurn,
    Cue(Cue),
    /// The user has dealt or taken a blow.
    Hit,
    /// Another server was at this address last time.
    OtherServer,
    /// What the server calls us.
    Named(Name),
    /// Whose server this is.
    Host(Name),
    Knock,
    Played(Played),
    /// Something that the user has made, and that is about to go with its match.
    Made(&'static str, Work),
}

pub(super) fn between(before: &Party, after: &Party, role: Role, is_offline: bool) -> Vec<News> {
    let (mut news, result) = (Vec::new(), after.result().filter(|_| before.is_live()));
    if let Some(result) = result {
        let has_won = |seat: &Seat| result.players.get(seat.index()).is_some_and(|player| player.won);
        // Whoever has won is in front of a big screen.
        let is_victory = before.play.as_ref().is_some_and(|play| play.is_victory())
            || (role == Role::Screen && result.players.iter().any(|player| player.won));
        news.push(News::Cue(if is_victory || before.own_seats().iter().any(has_won) {
            Cue::Win
        } else {
            Cue::GameOver
        }));
    }
    let is_called =
        after.is_seated() && (!before.is_seated() || (result.is_some() && after.is_in_tournament()));
    let was_waiting = before.is_seated() && before.has_empty_seat() && before.is_without_rivals();
    if !is_offline && before.view.cup.is_none() && (is_called || (was_waiting && !after.is_without_rivals()))
    {
        news.push(News::YourTurn);
    }
    news
}

pub(super) fn of_cup(before: Option<&CupView>, party: &Party, role: Role) -> Option<News> {
    let cup = party.view.cup.as_ref()?;
    let is_ours = role == Role::Screen || cup.table.iter().any(|row| row.member == Some(party.me));
    if !is_ours || before.is_some_and(|before| (before.id, before.stage) == (cup.id, cup.stage)) {
        return None;
    }
    match cup.stage {
        CupStage::Vote if cup.played.is_empty() => Some(News::YourTurn),
        CupStage::Vote | CupStage::Briefing => Some(News::Cue(Cue::LevelUp)),
        CupStage::Gathering | CupStage::Round | CupStage::Standings | CupStage::Podium => None,
    }
}
