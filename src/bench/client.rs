//! Players and spectators. They ping and acknowledge as often as the real client does.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use arcade_protocol::{
    Buttons, ClientMessage, Dice, Hello, Options, Phase, RoomCode, Seat, ServerMessage, Snapshot, TICK, Tick,
};
use tokio::time::{Instant, sleep_until};

use super::datagrams::Datagrams;
use super::socket::Socket;
use super::subject::{Origin, Subject};
use super::tally::Tally;

/// The time from one change of input to the next, which is a tenth of a second on average.
const INPUT_GAP_MS: std::ops::Range<i32> = 50..151;
const PING_EVERY: Duration = Duration::from_secs(1);
const ACK_EVERY_SNAPSHOTS: u32 = 10;
const LEAD_TICKS: u32 = 3;
const MOVES: [Buttons; 3] = [Buttons::NONE, Buttons::UP, Buttons::DOWN];

/// What the people in one room know between them.
pub(super) struct BenchRoom {
    pub(super) code: RoomCode,
    /// The round, and when its tick 0 was due, judging by the snapshot that came quickest.
    start: Cell<Option<(u32, Instant)>>,
}

pub(super) struct Client {
    socket: Socket,
    datagrams: Option<Datagrams>,
    room: Rc<BenchRoom>,
    tally: Rc<Tally>,
    /// `None` for a spectator.
    seat: Option<Seat>,
    dice: Dice,
    held: usize,
    latest: Option<Seen>,
    unacknowledged: u32,
    /// The round after which this player last asked for another.
    ready_after: Option<u32>,
    next_ping: Instant,
    next_input: Instant,
}

#[derive(Clone, Copy)]
struct Seen {
    round: u32,
    tick: Tick,
    at: Instant,
}

/// Opens a room, and seats two players in it.
pub(super) async fn players(
    subject: &Subject,
    tally: &Rc<Tally>,
    number: u32,
) -> anyhow::Result<(Rc<BenchRoom>, [Client; 2])> {
    let enter = |side, request| {
        Socket::enter(
            subject,
            Origin::Client(2 * number),
            tally.bytes.clone(),
            Hello::new(&format!("{side}{number}")),
            request,
        )
    };
    let mut options = Options::default();
    options.set("points", 21);
    let (left, code) =
        enter("left", ClientMessage::Create { game: "pong".into(), options, people: 1 }).await?;
    let (right, _) = enter("right", ClientMessage::Join { code, people: 1 }).await?;
    let room = Rc::new(BenchRoom { code, start: Cell::new(None) });
    let seated =
        |(seat, socket)| Client::new(socket, &room, tally, Some(Seat(seat)), 2 * number + u32::from(seat));
    let players = [(0, left), (1, right)].map(seated);
    Ok((room, players))
}

pub(super) async fn spectator(
    subject: &Subject,
    tally: &Rc<Tally>,
    number: u32,
    room: &Rc<BenchRoom>,
) -> anyhow::Result<Client> {
    let origin = Origin::Client(number);
    let watch = ClientMessage::Join { code: room.code, people: 0 };
    let (socket, _) =
        Socket::enter(subject, origin, tally.bytes.clone(), Hello::new(&format!("fan{number}")), watch)
            .await?;
    Ok(Client::new(socket, room, tally, None, number))
}

impl Client {
    fn new(
        mut socket: Socket,
        room: &Rc<BenchRoom>,
        tally: &Rc<Tally>,
        seat: Option<Seat>,
        seed: u32,
    ) -> Self {
        let mut dice = Dice::new(u64::from(seed).into());
        Self {
            datagrams: socket.udp.take().map(Datagrams::new),
            socket,
            room: room.clone(),
            tally: tally.clone(),
            seat,
            held: 0,
            latest: None,
            unacknowledged: 0,
            ready_after: None,
            next_ping: Instant::now() + Duration::from_millis(dice.roll(0..1000) as u64),
            next_input: Instant::now(),
            dice,
        }
    }

    /// Goes on until the bench ends, or the server drops it.
    pub(super) async fn attend(mut self) {
        let mut alarm = std::pin::pin!(sleep_until(self.next_ping));
        loop {
            let done = tokio::select! {
                message = self.socket.receive() => match message {
                    Ok(message) => self.take(message).await,
                    Err(error) => Err(error),
                },
                Some((bytes, snapshot)) = async { Some(self.datagrams.as_mut()?.receive().await) } => {
                    self.tally.bytes.update(|total| total + bytes as u64);
                    self.tally.counts.borrow_mut().as_datagrams += u64::from(snapshot.is_some());
                    snapshot.iter().for_each(|snapshot| self.count(snapshot));
                    Ok(())
                }
                () = &mut alarm => self.act().await.map(|next| alarm.as_mut().reset(next)),
            };
            if done.is_err() {
                return self.tally.counts.borrow_mut().dropped += 1;
            }
        }
    }

    async fn take(&mut self, message: ServerMessage) -> anyhow::Result<()> {
        match message {
            ServerMessage::Snapshot(snapshot) => {
                self.count(&snapshot);
                self.unacknowledged += 1;
                if self.unacknowledged >= ACK_EVERY_SNAPSHOTS
                    && !self.datagrams.as_ref().is_some_and(Datagrams::are_usable)
                {
                    self.unacknowledged = 0;
                    self.socket.send(&ClientMessage::Ack { seen: snapshot.tick }).await?;
                }
            }
            ServerMessage::Room(room) if self.seat.is_some() => {
                self.tally.counts.borrow_mut().held_up += u64::from(room.phase == Phase::Paused);
                if !room.phase.is_live() && self.ready_after.replace(room.round) != Some(room.round) {
                    self.socket.send(&ClientMessage::Ready { ready: true }).await?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Says when to act next.
    async fn act(&mut self) -> anyhow::Result<Instant> {
        let now = Instant::now();
        if now >= self.next_ping {
            self.next_ping += PING_EVERY;
            self.socket.send(&ClientMessage::Ping { nonce: 0 }).await?;
        }
        if now >= self.next_input {
            self.next_input = now + Duration::from_millis(self.dice.roll(INPUT_GAP_MS) as u64);
            self.change_input(now).await?;
        }
        let Some(datagrams) = &mut self.datagrams else {
            return Ok(if self.seat.is_some() { self.next_input } else { self.next_ping });
        };
        if let Some(report) = datagrams.report(self.seat.is_some()) {
            self.socket.send(&report).await?;
        }
        Ok(self.next_input.min(now + TICK))
    }

    async fn change_input(&mut self, now: Instant) -> anyhow::Result<()> {
        let Some((seat, latest)) = self.seat.zip(self.latest) else { return Ok(()) };
        self.held = (self.held + self.dice.roll(1..MOVES.len() as i32) as usize) % MOVES.len();
        self.unacknowledged = 0;
        self.tally.counts.borrow_mut().inputs += 1;
        let buttons = MOVES[self.held];
        let tick = Some(latest.tick + (now - latest.at).div_duration_f64(TICK) as u32 + LEAD_TICKS);
        match &mut self.datagrams {
            Some(datagrams) => datagrams.reporter.add_input(seat, buttons, tick),
            None => {
                self.socket
                    .send(&ClientMessage::Input { seat, buttons, tick, seen: Some(latest.tick) })
                    .await?
            }
        }
        Ok(())
    }

    fn count(&mut self, snapshot: &Snapshot) {
        self.datagrams.iter_mut().for_each(|datagrams| datagrams.note(snapshot));
        let seen = Seen { round: snapshot.round, tick: snapshot.tick, at: Instant::now() };
        let mut counts = self.tally.counts.borrow_mut();
        counts.snapshots += 1;
        if let Some(last) = self.latest.replace(seen).filter(|last| last.round == seen.round) {
            counts.ticks += seen.tick - last.tick;
            counts.ticking += seen.at - last.at;
        }
        let age = self.room.age_of(seen);
        if self.seat.is_some() { counts.player_ages.add(age) } else { counts.spectator_ages.add(age) }
    }
}

impl BenchRoom {
    /// The time from when a snapshot's tick was due to when it was read.
    fn age_of(&self, seen: Seen) -> Duration {
        let implied = seen.at.checked_sub(TICK * seen.tick.0).unwrap_or(seen.at);
        let start = match self.start.get() {
            // Someone who is still reading the last match cannot be timed.
            Some((round, _)) if round > seen.round => return Duration::ZERO,
            Some((round, start)) if round == seen.round => start.min(implied),
            _ => implied,
        };
        self.start.set(Some((seen.round, start)));
        implied - start
    }
}
