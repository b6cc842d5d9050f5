//! Someone with no seat in a round backs whoever they think will win it, and may change their mind as it goes.

use arcade_protocol::Seat;
use arcade_protocol::evening::MOST_FOR_BACKING;

#[derive(Clone, Default)]
pub(super) struct Backing {
    /// With the ticks that had been played when they were chosen.
    favourite: Option<(Seat, u32)>,
    /// For how many ticks each seat was backed before that.
    ticks: [u32; Seat::MAX],
}

impl Backing {
    pub(super) fn switch_to(&mut self, seat: Seat, played: u32) {
        self.catch_up(played);
        self.favourite = Some((seat, played));
    }

    /// By the share of the round in which a winner was backed, so that an early guess is worth more than a late one.
    pub(super) fn points(mut self, has_won: impl Fn(Seat) -> bool, played: u32) -> u32 {
        self.catch_up(played);
        let on_winners = Seat::all(Seat::MAX).zip(self.ticks).filter(|&(seat, _)| has_won(seat));
        let right: u32 = on_winners.map(|(_, ticks)| ticks).sum();
        (MOST_FOR_BACKING * right + played / 2) / played.max(1)
    }

    fn catch_up(&mut self, played: u32) {
        if let Some((seat, since)) = self.favourite {
            self.ticks[seat.index()] += played - since;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longer_a_winner_is_backed_the_more_it_earns() {
        let points = |choices: &[(u8, u32)]| {
            let mut backing = Backing::default();
            choices.iter().for_each(|&(seat, played)| backing.switch_to(Seat(seat), played));
            backing.points(|seat| seat.0 < 2, 100)
        };
        assert_eq!([0, 25, 26, 75, 76].map(|from| points(&[(5, 0), (0, from)])), [2, 2, 1, 1, 0]);
        assert_eq!([points(&[]), points(&[(0, 0), (1, 50)]), points(&[(0, 0), (2, 50)])], [0, 2, 1]);
    }
}
