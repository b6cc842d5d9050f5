//! Clients that behave as the worst on a public server do, beside the honest ones and in their rooms.

use std::rc::Rc;
use std::time::Duration;

use arcade_protocol::{ClientMessage, Dice, Hello, Options, RoomCode, Tick};
use tokio::io::AsyncWriteExt;
use tokio::task::spawn_local;
use tokio::time::{sleep, timeout};

use super::client::BenchRoom;
use super::socket::Socket;
use super::subject::Subject;
use super::tally::Tally;

/// No visit lasts longer. It is enough for a client that does not read to fill every buffer.
const LONGEST_VISIT: Duration = Duration::from_secs(90);
const BETWEEN_VISITS: Duration = Duration::from_millis(250);
const CLIENTS_PER_HABIT: u64 = 4;
const FLOOD: usize = 2000;
const HALF_HANDSHAKES: [&[u8]; 3] = [b"", b"GET /ws HTTP/1.1\r\nHost: loc", b"\x16\x03\x01\x02\x00\x01"];

#[derive(Clone, Copy)]
enum Habit {
    Vanish,
    Junk,
    Flood,
    Stall,
    Deaf,
}

const HABITS: [(&str, Habit); 5] = [
    ("vanish", Habit::Vanish),
    ("junk", Habit::Junk),
    ("flood", Habit::Flood),
    ("stall", Habit::Stall),
    ("deaf", Habit::Deaf),
];

struct Rascal {
    subject: Rc<Subject>,
    rooms: Vec<RoomCode>,
    dice: Dice,
}

/// They come back again and again, until the bench ends.
pub(super) fn let_loose(subject: &Rc<Subject>, rooms: &[Rc<BenchRoom>], tally: &Rc<Tally>) {
    for (seed, (name, habit)) in (0..CLIENTS_PER_HABIT * HABITS.len() as u64).zip(HABITS.into_iter().cycle())
    {
        let rooms = rooms.iter().map(|room| room.code).collect();
        let mut rascal = Rascal { subject: subject.clone(), rooms, dice: Dice::new(seed.into()) };
        let tally = tally.clone();
        spawn_local(async move {
            loop {
                if let Ok(Ok(())) = timeout(LONGEST_VISIT, rascal.visit(habit)).await {
                    *tally.counts.borrow_mut().unruly.entry(name).or_default() += 1;
                }
                sleep(BETWEEN_VISITS).await;
            }
        });
    }
}

impl Rascal {
    /// Except for one that vanishes, a visit is complete when the server has ended it.
    async fn visit(&mut self, habit: Habit) -> anyhow::Result<()> {
        match habit {
            Habit::Vanish => self.vanish().await,
            Habit::Junk if self.dice.roll(0..2) == 0 => self.say_and_wait(b"\x00\xff not HTTP\r\n\r\n").await,
            Habit::Junk => self.send_junk().await,
            Habit::Flood => self.flood().await,
            Habit::Stall => {
                let half = self.pick(&HALF_HANDSHAKES);
                self.say_and_wait(half).await
            }
            Habit::Deaf => self.stop_reading().await,
        }
    }

    /// Leaves without a word, from the stands or from a room of its own.
    async fn vanish(&mut self) -> anyhow::Result<()> {
        let create = ClientMessage::Create { game: "pong".into(), options: Options::default(), people: 1 };
        let _line = if self.dice.roll(0..8) == 0 { self.enter(create).await? } else { self.watch().await? };
        sleep(Duration::from_millis(self.dice.roll(0..200) as u64)).await;
        Ok(())
    }

    async fn send_junk(&mut self) -> anyhow::Result<()> {
        let mut socket = self.watch().await?;
        // A hello cut short, or a message far past the size limit.
        let junk = self.pick(&[&[0, 1, 200][..], &[7; 100_000]]);
        let _ = socket.send_bytes(junk.to_vec()).await;
        wait_for_goodbye(socket).await
    }

    async fn flood(&mut self) -> anyhow::Result<()> {
        let mut socket = self.watch().await?;
        for _ in 0..FLOOD {
            if socket.send(&ClientMessage::Ping { nonce: 0 }).await.is_err() {
                break;
            }
            // The honest clients share this thread.
            tokio::task::yield_now().await;
        }
        wait_for_goodbye(socket).await?;
        sleep(Duration::from_secs(2)).await;
        Ok(())
    }

    /// Claims to have seen everything, and keeps asking for more, but never reads.
    async fn stop_reading(&mut self) -> anyhow::Result<()> {
        let mut socket = self.watch().await?;
        let requests = [ClientMessage::Ack { seen: Tick(u32::MAX) }, ClientMessage::Leave, self.join()];
        for request in requests.iter().cycle() {
            if socket.send(request).await.is_err() {
                break;
            }
            sleep(Duration::from_millis(30)).await;
        }
        Ok(())
    }

    async fn say_and_wait(&self, bytes: &[u8]) -> anyhow::Result<()> {
        let mut stream = self.subject.connect().await?;
        stream.write_all(bytes).await?;
        let _ = tokio::io::copy(&mut stream, &mut tokio::io::sink()).await;
        Ok(())
    }

    async fn watch(&mut self) -> anyhow::Result<Socket> {
        let join = self.join();
        self.enter(join).await
    }

    /// With no rules of its own, it is sent every tick.
    async fn enter(&self, request: ClientMessage) -> anyhow::Result<Socket> {
        let hello = Hello { rules: Default::default(), ..Hello::new("rascal") };
        Ok(Socket::enter(&self.subject, Rc::default(), hello, request).await?.0)
    }

    fn join(&mut self) -> ClientMessage {
        let room = self.dice.roll(0..self.rooms.len() as i32);
        ClientMessage::Join { code: self.rooms[room as usize], people: 0 }
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.dice.roll(0..choices.len() as i32) as usize]
    }
}

async fn wait_for_goodbye(mut socket: Socket) -> anyhow::Result<()> {
    while socket.receive().await.is_ok() {}
    Ok(())
}
