//! Players and spectators. They ping and acknowledge as often as the real client does.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use arcade_protocol::{
    ACK_EVERY_SNAPSHOTS, Buttons, ClientMessage, Dice, Hello, Info, PING_EVERY, Phase, RoomCode, Seat,
    ServerMessage, Snapshot, TICK, Tick,
};
use tokio::task::spawn_local;
use tokio::time::{Instant, sleep_until};

use super::Args;
use super::datagrams::Datagrams;
use super::socket::Socket;
use super::subject::{Origin, Subject};
use super::tally::Tally;

/// The time from one change of input to the next, which is a tenth of a second on average.
const INPUT_GAP_MS: std::ops::Range<i32> = 50..151;
const LEAD_TICKS: u32 = 3;

/// What the people in one room know between them.
pub(super) struct BenchRoom {
    pub(super) code: RoomCode,
    /// The round, and when its tick 0 was due, judging by the snapshot that came quickest.
    start: Cell<Option<(u32, Instant)>>,
}

struct Client {
    socket: Socket,
    datagrams: Option<Datagrams>,
    room: Rc<BenchRoom>,
    tally: Rc<Tally>,
    role: Role,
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
enum Role {
    Player(Seat, &'static [Buttons]),
    Spectator,
    Usher,
}

#[derive(Clone, Copy)]
struct Seen {
    round: u32,
    tick: Tick,
    at: Instant,
}

/// Opens the room with this number, and seats players who play on by themselves.
pub(super) async fn fill_room(
    args: &Args,
    subject: &Subject,
    tally: &Rc<Tally>,
    number: u32,
) -> anyhow::Result<Rc<BenchRoom>> {
    let first = args.seats() * number;
    let (leader, room) = open_room(args, subject, tally, first, 1).await?;
    let mut sockets = vec![leader];
    for player in first + 1..first + args.seats() {
        let join = ClientMessage::Join { code: room.code, people: 1 };
        sockets.push(enter(subject, tally, player, join).await?.0);
    }
    for (seat, socket) in (0..).zip(sockets) {
        let role = Role::Player(Seat(seat), moves(args.game));
        Client::new(socket, &room, tally, role, first + u32::from(seat)).start();
    }
    Ok(room)
}

/// Opens a room for others to fill, with a spectator in it who starts each match.
pub(super) async fn usher(
    args: &Args,
    subject: &Subject,
    tally: &Rc<Tally>,
    number: u32,
) -> anyhow::Result<Rc<BenchRoom>> {
    let (socket, room) = open_room(args, subject, tally, number, 0).await?;
    Client::new(socket, &room, tally, Role::Usher, number).start();
    Ok(room)
}

pub(super) async fn watch(
    subject: &Subject,
    tally: &Rc<Tally>,
    number: u32,
    room: &Rc<BenchRoom>,
) -> anyhow::Result<()> {
    let join = ClientMessage::Join { code: room.code, people: 0 };
    let (socket, _) = enter(subject, tally, number, join).await?;
    Client::new(socket, room, tally, Role::Spectator, number).start();
    Ok(())
}

async fn open_room(
    args: &Args,
    subject: &Subject,
    tally: &Tally,
    number: u32,
    people: u8,
) -> anyhow::Result<(Socket, Rc<BenchRoom>)> {
    let create = ClientMessage::Create {
        game: args.game.name.into(),
        options: args.options(),
        people,
        private: false,
    };
    let (socket, code) = enter(subject, tally, number, create).await?;
    Ok((socket, Rc::new(BenchRoom { code, start: Cell::new(None) })))
}

async fn enter(
    subject: &Subject,
    tally: &Tally,
    number: u32,
    request: ClientMessage,
) -> anyhow::Result<(Socket, RoomCode)> {
    let hello = ClientMessage::Hello(Hello::new(&format!("player{number}")));
    Socket::enter(subject, Origin::Client(number), tally.bytes.clone(), &[hello, request]).await
}

/// What a player chooses among.
pub(super) fn moves(game: &Info) -> &'static [Buttons] {
    const ALL: [Buttons; 6] =
        [Buttons::NONE, Buttons::UP, Buttons::DOWN, Buttons::LEFT, Buttons::RIGHT, Buttons::FIRE];
    if game.name == "pong" { &ALL[..3] } else { &ALL }
}

impl Client {
    fn new(mut socket: Socket, room: &Rc<BenchRoom>, tally: &Rc<Tally>, role: Role, seed: u32) -> Self {
        let mut dice = Dice::new(u64::from(seed).into());
        Self {
            datagrams: socket.udp.take().map(Datagrams::new),
            socket,
            room: room.clone(),
            tally: tally.clone(),
            role,
            held: 0,
            latest: None,
            unacknowledged: 0,
            ready_after: None,
            next_ping: Instant::now() + Duration::from_millis(dice.roll(0..1000) as u64),
            next_input: Instant::now(),
            dice,
        }
    }

    fn start(self) {
        spawn_local(self.attend());
    }

    /// Goes on until the bench ends, or the server drops it.
    async fn attend(mut self) {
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
            ServerMessage::Room(room) if !matches!(self.role, Role::Spectator) => {
                self.tally.counts.borrow_mut().held_up += u64::from(room.phase == Phase::Paused);
                let may_start = !room.phase.is_live() && room.seats.iter().all(|seat| seat.name.is_some());
                if may_start && self.ready_after.replace(room.round) != Some(room.round) {
                    let start = match self.role {
                        Role::Usher => ClientMessage::Start { bots: false },
                        _ => ClientMessage::Ready { ready: true },
                    };
                    self.socket.send(&start).await?;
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
        let is_seated = self.is_seated();
        let Some(datagrams) = &mut self.datagrams else {
            return Ok(if is_seated { self.next_input } else { self.next_ping });
        };
        if let Some(report) = datagrams.report(is_seated) {
            self.socket.send(&report).await?;
        }
        Ok(self.next_input.min(now + TICK))
    }

    async fn change_input(&mut self, now: Instant) -> anyhow::Result<()> {
        let (Role::Player(seat, moves), Some(latest)) = (self.role, self.latest) else { return Ok(()) };
        self.held = (self.held + self.dice.roll(1..moves.len() as i32) as usize) % moves.len();
        self.unacknowledged = 0;
        self.tally.counts.borrow_mut().inputs += 1;
        let buttons = moves[self.held];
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
            if snapshot.runs_from.is_some_and(|from| from <= last.tick) {
                counts.playing += seen.at - last.at;
            }
        }
        let age = self.room.age_of(seen);
        if self.is_seated() { counts.player_ages.add(age) } else { counts.spectator_ages.add(age) }
    }

    fn is_seated(&self) -> bool {
        matches!(self.role, Role::Player(..))
    }
}

impl BenchRoom {
    pub(super) fn has_begun(&self) -> bool {
        self.start.get().is_some()
    }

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
