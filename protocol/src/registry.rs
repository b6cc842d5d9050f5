//! Games with their types erased, so that the server, prediction and replays name no particular one.

use std::any::Any;
use std::fmt::Debug;

use crate::codec::{self, CodecError, Format, Payload};
use crate::{Buttons, CupRound, Feat, Game, Info, Level, OldLayout, Outcome, Seat, Seed, Setup};

/// One game's entry in `games::ALL`.
#[derive(Debug)]
pub struct Rules {
    pub info: Info,
    pub cup_round: Option<CupRound>,
    start: fn(&Setup, Seed) -> Box<dyn Match>,
    old_layouts: fn() -> Vec<u16>,
    newest: Decoder,
}

/// Reads one layout of one game, and gives today's types.
#[derive(Clone, Copy, Debug)]
pub struct Decoder {
    layout: u16,
    state: Decode<dyn World>,
    bulk: Decode<dyn Any + Send>,
}

/// Takes the layout.
type Decode<T> = fn(u16, &Payload) -> Result<Box<T>, CodecError>;

impl Rules {
    pub const fn of<G: Game>() -> Self {
        Self {
            info: G::INFO,
            cup_round: G::CUP_ROUND,
            start: |setup, seed| {
                let (game, secret) = G::start(setup, seed);
                Box::new(Refereed { before: game.clone(), game, secret })
            },
            old_layouts: || G::OLD_LAYOUTS.iter().map(|old| old.number).collect(),
            newest: Decoder {
                layout: G::INFO.layout,
                state: |layout, state| {
                    let game =
                        old_layout::<G>(layout).map_or_else(|| state.open(), |old| (old.state)(state))?;
                    if game.is_sound() { Ok(Box::new(game)) } else { Err(CodecError::Unsound) }
                },
                bulk: |layout, bulk| {
                    Ok(Box::new(old_layout::<G>(layout).map_or_else(|| bulk.open(), |old| (old.bulk)(bulk))?))
                },
            },
        }
    }

    pub fn start(&self, setup: &Setup, seed: Seed) -> Box<dyn Match> {
        (self.start)(setup, seed)
    }

    /// For a cup whose leader has `chosen` its games. If that is none, it has the usual ones.
    pub fn is_in_cup_of(&self, chosen: &[String]) -> bool {
        self.cup_round.is_some_and(|round| match chosen {
            [] => !round.is_reserve,
            _ => chosen.iter().any(|game| game == self.info.name),
        })
    }

    /// Every layout that can be read. The last is the one that is written.
    pub fn layouts(&self) -> Vec<u16> {
        [(self.old_layouts)(), vec![self.info.layout]].concat()
    }

    /// For the layout that a replay names. `None` if that comes from a newer version.
    pub fn decoder(&self, layout: u16) -> Option<Decoder> {
        self.layouts().contains(&layout).then_some(Decoder { layout, ..self.newest })
    }

    /// `Decoder::state` for the newest layout.
    pub fn decode(&self, state: &Payload) -> Result<Box<dyn World>, CodecError> {
        self.newest.state(state)
    }

    /// `Decoder::bulk` for the newest layout.
    pub fn decode_bulk(&self, bulk: &Payload) -> Result<Box<dyn Any + Send>, CodecError> {
        self.newest.bulk(bulk)
    }
}

impl Decoder {
    /// Reads a state from a snapshot or a replay. What it returns is safe to step and to draw.
    pub fn state(&self, state: &Payload) -> Result<Box<dyn World>, CodecError> {
        (self.state)(self.layout, state)
    }

    /// Reads what `World::attach_bulk` takes.
    pub fn bulk(&self, bulk: &Payload) -> Result<Box<dyn Any + Send>, CodecError> {
        (self.bulk)(self.layout, bulk)
    }
}

fn old_layout<G: Game>(number: u16) -> Option<&'static OldLayout<G>> {
    G::OLD_LAYOUTS.iter().find(|old| old.number == number)
}

/// The public state of any game.
pub trait World: Any + Debug + Send {
    /// Plays one tick. A seat with no entry in `inputs` holds nothing.
    fn advance(&mut self, inputs: &[Buttons]);
    fn tally(&self) -> Vec<i32>;
    fn verdict(&self) -> Option<Outcome>;
    fn has_put_out(&self, seat: Seat) -> bool;
    fn percent_won(&self) -> Option<u32>;
    fn bot_buttons(&self, seat: Seat, level: Level) -> Buttons;
    fn pack(&self, format: Format) -> Payload;
    fn revision(&self) -> u32;
    fn has_bulk(&self) -> bool;
    fn pack_bulk(&self, format: Format) -> Option<Payload>;
    fn attach_bulk(&mut self, bulk: &dyn Any);
    fn duplicate(&self) -> Box<dyn World>;
    fn equals(&self, other: &dyn World) -> bool;
    fn feats_since(&self, before: &dyn World) -> Vec<Feat>;
}

impl dyn World {
    pub fn downcast<G: Game>(&self) -> Option<&G> {
        (self as &dyn Any).downcast_ref()
    }
}

/// A match as the server holds it: the public state and the secrets.
pub trait Match: Send {
    fn world(&self) -> &dyn World;
    /// Plays one tick. Says whether the referee changed anything, which clients cannot foresee.
    fn play(&mut self, inputs: &[Buttons]) -> bool;
    fn obey(&mut self, seat: Seat, command: &Payload) -> Result<(), CodecError>;
    /// Checks a command that has to wait, and drops whatever it was padded with.
    fn vet(&self, command: &Payload) -> Result<Payload, CodecError>;
    /// Lets the bot in `seat` give a command. Says whether it did.
    fn obey_bot(&mut self, seat: Seat, level: Level) -> bool;
    fn duplicate(&self) -> Box<dyn Match>;
    /// In JSON, which every later version reads.
    fn restoration(&self) -> Option<Payload>;
    fn changes_terms(&self, command: &Payload) -> Result<bool, CodecError>;
    fn take_cells_worked(&mut self) -> u32;
}

impl<G: Game> World for G {
    fn advance(&mut self, inputs: &[Buttons]) {
        let padded: [Buttons; Seat::MAX] =
            std::array::from_fn(|i| inputs.get(i).copied().unwrap_or_default());
        self.step(&padded);
    }

    fn tally(&self) -> Vec<i32> {
        self.scores()
    }

    fn verdict(&self) -> Option<Outcome> {
        self.outcome()
    }

    fn has_put_out(&self, seat: Seat) -> bool {
        self.is_out(seat)
    }

    fn percent_won(&self) -> Option<u32> {
        self.headway()
    }

    fn bot_buttons(&self, seat: Seat, level: Level) -> Buttons {
        self.bot(seat, level)
    }

    fn pack(&self, format: Format) -> Payload {
        codec::pack(format, self)
    }

    fn revision(&self) -> u32 {
        self.bulk_revision()
    }

    fn has_bulk(&self) -> bool {
        self.bulk().is_some()
    }

    fn pack_bulk(&self, format: Format) -> Option<Payload> {
        self.bulk().map(|bulk| codec::pack(format, &bulk))
    }

    fn attach_bulk(&mut self, bulk: &dyn Any) {
        if let Some(bulk) = bulk.downcast_ref() {
            self.attach(bulk);
        }
    }

    fn duplicate(&self) -> Box<dyn World> {
        Box::new(self.clone())
    }

    fn equals(&self, other: &dyn World) -> bool {
        other.downcast() == Some(self)
    }

    fn feats_since(&self, before: &dyn World) -> Vec<Feat> {
        before.downcast().map(|before| self.feats(before)).unwrap_or_default()
    }
}

struct Refereed<G: Game> {
    game: G,
    secret: G::Secret,
    /// The state before the referee saw it.
    before: G,
}

impl<G: Game> Match for Refereed<G> {
    fn world(&self) -> &dyn World {
        &self.game
    }

    fn play(&mut self, inputs: &[Buttons]) -> bool {
        self.game.advance(inputs);
        self.before.clone_from(&self.game);
        self.game.referee(&mut self.secret);
        self.game != self.before
    }

    fn obey(&mut self, seat: Seat, command: &Payload) -> Result<(), CodecError> {
        self.game.obey(seat, command.open()?, &mut self.secret);
        Ok(())
    }

    fn vet(&self, command: &Payload) -> Result<Payload, CodecError> {
        Ok(codec::pack(Format::Binary, &command.open::<G::Command>()?))
    }

    fn obey_bot(&mut self, seat: Seat, level: Level) -> bool {
        let command = self.game.bot_command(seat, level);
        command.map(|command| self.game.obey(seat, command, &mut self.secret)).is_some()
    }

    fn duplicate(&self) -> Box<dyn Match> {
        Box::new(Self { game: self.game.clone(), secret: self.secret.clone(), before: self.before.clone() })
    }

    fn restoration(&self) -> Option<Payload> {
        self.game.restoration().map(|command| codec::pack(Format::Json, &command))
    }

    fn changes_terms(&self, command: &Payload) -> Result<bool, CodecError> {
        Ok(self.game.changes_terms(&command.open()?))
    }

    fn take_cells_worked(&mut self) -> u32 {
        G::take_cells_worked(&mut self.secret)
    }
}
