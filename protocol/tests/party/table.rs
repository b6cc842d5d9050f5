//! A match, and simulated players to sit at it.

use arcade_protocol::codec::{self, Format};
use arcade_protocol::{
    Buttons, Game, Held, Level, Seat, ServerMessage, Setup, Snapshot, Tick, wrap_snapshot,
};

pub(crate) struct Table<G: Game> {
    pub(crate) game: G,
    pub(crate) ticks: u32,
    secret: G::Secret,
}

impl<G: Game> Table<G> {
    pub(crate) fn new(setup: &Setup, seed: u64) -> Self {
        let (game, secret) = G::start(setup, seed.into());
        Self { game, ticks: 0, secret }
    }

    /// `None` is a player who presses nothing.
    pub(crate) fn bots(&self, levels: &[Option<Level>]) -> [Buttons; Seat::MAX] {
        std::array::from_fn(|seat| match levels.get(seat) {
            Some(&Some(level)) => self.game.bot(Seat(seat as u8), level),
            _ => Buttons::NONE,
        })
    }

    /// Says whether the match goes on.
    pub(crate) fn play(&mut self, held: &[Buttons]) -> bool {
        self.game.step(held);
        self.game.referee(&mut self.secret);
        self.ticks += 1;
        self.game.outcome().is_none()
    }
}

/// From options such as `seats=4 teams=2`.
pub(crate) fn setup<G: Game>(options: &str) -> Setup {
    G::INFO.setup(&arcade_protocol::Options::from_pairs(options)).unwrap()
}

/// As a datagram, with every number around the state as long as it gets.
pub(crate) fn snapshot_bytes(game: &impl Game) -> usize {
    let (tick, state) = (Tick(u32::MAX), codec::pack(Format::Binary, game));
    let seats = vec![Held { buttons: Buttons::FIRE, stamp: Some(tick), early: i16::MIN }; Seat::MAX];
    let snapshot = Snapshot { round: u32::MAX, tick, runs_from: Some(tick), seats, state };
    wrap_snapshot(tick, &codec::encode(Format::Binary, &ServerMessage::Snapshot(snapshot))).len()
}

pub(crate) fn median(mut values: Vec<u32>) -> u32 {
    values.sort_unstable();
    values[values.len() / 2]
}
