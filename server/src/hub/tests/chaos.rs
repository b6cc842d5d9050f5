//! People doing anything at all, in any order.

use std::collections::BTreeSet;

use arcade_protocol::games;

use super::*;

fn whim(arcade: &Arcade, dice: &mut Dice) -> ClientMessage {
    let plans = [
        ("pong", "points=1"),
        ("maze", "seconds=5 seats=3"),
        ("maze", "seconds=5"),
        ("life", "size=8 seats=2"),
    ];
    let ((game, set), people, yes) = (pick(dice, &plans), pick(dice, &[0, 1, 1, 1, 2]), dice.roll(0..4) > 0);
    let oldest = arcade.hub.inside.rooms.iter().min_by_key(|room| room.id);
    let find = Find { game: game.into(), options: options(set), people, private: false };
    let join = oldest.map_or(find.clone(), |room| Join { code: room.code, people });
    let kick = Kick { member: MemberId(dice.roll(0..40) as u32) };
    let rare =
        pick(dice, &[find, kick, Leave, WatchNext, Stand, Pause, End, Private { private: !yes }, NewCode]);
    let leading =
        pick(dice, &[AddBot, RemoveBot, choose(game, set), Start { bots: yes }, Tournament { on: yes }]);
    pick(dice, &[join, rare, leading.clone(), leading, Sit, Resume, Ready { ready: yes }])
}

fn check(view: &RoomView, me: MemberId, is_screen: bool) {
    let seated: BTreeSet<_> = view.seats.iter().filter_map(|seat| seat.member).collect();
    let queued: BTreeSet<_> = view.queue.iter().copied().collect();
    assert!(queued.len() == view.queue.len() && queued.is_disjoint(&seated), "one place each: {view:?}");
    let named = seated.iter().chain(&queued).copied().chain([view.leader.unwrap()]);
    assert_eq!(view.member(me).is_none(), is_screen, "{view:?}");
    assert!(named.into_iter().all(|id| view.member(id).is_some()), "no ghosts: {view:?}");
    assert_eq!(view.members.len(), seated.len() + view.spectators as usize);
    assert!(games::find(&view.game).unwrap().info.seats.contains(&(view.seats.len() as u8)));
    assert_eq!(view.hold.is_some(), view.phase == Phase::Paused);
    let has_free_seat = view.seats.iter().any(|seat| seat.name.is_none());
    assert!(!has_free_seat || queued.is_empty(), "nobody waits beside an empty seat: {view:?}");
}

#[test]
fn rooms_stay_consistent_and_leave_nothing_behind() {
    let (mut results, mut tournaments) = (0, 0);
    for seed in 0..12 {
        let (mut arcade, mut dice) = (Arcade::new(), Dice::new(seed.into()));
        let mut people = [(); 6].map(|()| arcade.connect("ana"));
        let (screen, mut screen_s_dice) = (Hello { screen: true, ..Hello::new("ana") }, Dice::new(99.into()));
        let screen = arcade.greet(Format::Binary, ELSEWHERE, screen);
        for turn in 0..1000 {
            if turn % 5 == 0 {
                arcade.send(screen, whim(&arcade, &mut screen_s_dice));
            }
            let who = &mut people[dice.roll(0..6) as usize];
            match dice.roll(0..100) {
                0 => arcade.hang_up(*who),
                1..=3 => *who = arcade.relaunch(*who),
                4..=12 => arcade.wait(1.0),
                _ => arcade.send(*who, whim(&arcade, &mut dice)),
            }
        }
        for (&link, client) in &arcade.clients {
            let mut me = MemberId(0);
            for message in &client.inbox {
                match message {
                    ServerMessage::Entered { member, .. } => me = *member,
                    ServerMessage::Room(view) => {
                        check(view, me, link == screen);
                        tournaments += usize::from(view.tournament.is_some());
                    }
                    ServerMessage::Notice(Notice { code, .. }) => assert_ne!(*code, Code::RoomFailed),
                    _ => {}
                }
            }
        }
        results += std::iter::from_fn(|| arcade.saved_match()).count();
        people.into_iter().chain([screen]).for_each(|who| arcade.hang_up(who));
        arcade.wait(301.0);
        arcade.assert_nothing_is_left();
        let hub = &arcade.hub;
        assert_eq!(
            (hub.inside.rooms.codes.rooms.len(), *arcade.hub.out.fairness.quotas(HOME.into()).rooms()),
            (0, 0)
        );
    }
    assert!(results > 10 && tournaments > 10, "{results} results, {tournaments} views of tournaments");
}
