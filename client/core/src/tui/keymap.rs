//! Which keys take each action.

use arcade_protocol::Reaction;

use crate::context::Context;
use crate::description::{Action, Description, Offer};
use crate::events::Key::{self, Char, Down, End, Enter, Esc, F, Home, Left, Right, Tab, Up};
use crate::games;
use crate::words::say;

/// The first is the one that hints name.
pub(crate) fn keys(action: Action, screen: &Description, context: &Context) -> Vec<Key> {
    let either = |by: i8, back: Key, on: Key| vec![if by < 0 { back } else { on }];
    let letter = match action {
        Action::Back => return [&[Esc][..], closing_keys(screen)].concat(),
        Action::Help => return vec![Char('?'), F(1)],
        Action::Settings => return vec![F(2)],
        Action::Figures => return vec![F(3)],
        Action::BigScreen => return vec![F(4)],
        Action::Quit => return vec![quit_key(context)],
        // Not Enter: it is a fire key, and may be held down when the question appears.
        Action::Yes => return yes_keys(context),
        Action::Close if screen.name == "picture" => return vec![Enter],
        Action::Start | Action::Close => return vec![Enter, Char(' ')],
        Action::Confirm | Action::Enter(_) | Action::Try | Action::Replay(_) | Action::Moment(_) => {
            return vec![Enter];
        }
        Action::BeginCup if screen.list().is_some() => return vec![Enter],
        Action::Copy(_) => return vec![Enter, Char('l')],
        Action::Pause => return vec![Char('p'), Tab],
        Action::PlayOrPause => return vec![Char(' '), Char('p'), Enter],
        Action::Rounds(by) | Action::Fineness(by) | Action::Seek(by) | Action::NextFavourite(by) => {
            return either(by, Left, Right);
        }
        Action::OtherGame(by) => return either(by, Up, Down),
        Action::SeekEnd(by) => return either(by, Home, End),
        Action::Frame(by) => return either(by, Char(','), Char('.')),
        Action::Highlight(by) => return either(by, Char('b'), Char('n')),
        Action::Speed(by) => return [either(by, Down, Up), either(by, Char('-'), Char('+'))].concat(),
        Action::Tool(_) => return tool_keys(action, screen),
        Action::Apply | Action::Always => 'a',
        Action::PlayBot | Action::StartWithBots => 'b',
        Action::Create | Action::BeginCup | Action::Recap => 'c',
        Action::Muting => 'd',
        Action::Gif | Action::End => 'e',
        Action::StartNow => 'g',
        Action::Hosting => 'h',
        Action::OpenToAnywhere | Action::GoDirect => 'i',
        Action::Seat => 'j',
        Action::Keep | Action::Mark(_) => 'k',
        Action::CopyInvite | Action::Highlights => 'l',
        Action::Mute => 'm',
        Action::No | Action::NextMatch | Action::Skip => 'n',
        Action::RoomMenu => 'o',
        Action::StepOut | Action::LastPoint => 'r',
        Action::Scores => 's',
        Action::Chat => 't',
        Action::OtherWays => 'u',
        Action::Standings => 'v',
        Action::Watch(_) => 'w',
        Action::Teams => 'x',
        Action::ShowCode | Action::HideCode => 'z',
        Action::React(Reaction::Nice) => '1',
        Action::React(Reaction::Oops) => '2',
        Action::React(Reaction::Wow) => '3',
        Action::React(Reaction::GoodGame) => '4',
        _ => return Vec::new(),
    };
    vec![Char(letter)]
}

/// The first of `offers` that has this key.
pub(crate) fn action_of<'a>(
    key: Key,
    offers: impl IntoIterator<Item = &'a Offer>,
    screen: &Description,
    context: &Context,
) -> Option<Action> {
    offers.into_iter().map(|offer| offer.action).find(|&action| keys(action, screen, context).contains(&key))
}

/// The invites are a list that W and S move through too.
pub(super) fn standing_for(key: Key, screen: &Description) -> Key {
    match (screen.name, key) {
        ("invites", Char('w')) => Up,
        ("invites", Char('s')) => Down,
        _ => key,
    }
}

/// Q, unless it is one of the user's controls.
fn quit_key(context: &Context) -> Key {
    Some(Char('q')).filter(|&key| context.control(key).is_none()).unwrap_or(Key::Ctrl('c'))
}

/// No control is among them.
pub(super) fn yes_keys(context: &Context) -> Vec<Key> {
    let letters = Key::parse(&say!(context.words(), "key-yes")).into_iter().chain([Char('y')]);
    letters.filter(|&key| context.control(key).is_none()).chain([Key::Ctrl('y')]).collect()
}

/// What opened a screen for a look closes it too.
fn closing_keys(screen: &Description) -> &'static [Key] {
    match screen.name {
        "help" => &[Char('?'), F(1), Enter],
        "code" => &[Char('z'), Enter],
        "invites" => &[Char('u')],
        "room-menu" => &[Char('o')],
        "highlights" => &[Char('l')],
        _ => &[],
    }
}

fn tool_keys(tool: Action, screen: &Description) -> Vec<Key> {
    let game = screen.field().copied().or(screen.controls().map(|controls| controls.game));
    let bound = game.and_then(games::find).map_or(&[][..], |game| game.tool_keys);
    bound.iter().filter(|(_, action)| *action == tool).map(|(key, _)| *key).collect()
}
