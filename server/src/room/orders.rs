//! What members may ask of their room.

use std::time::Duration;

use arcade_protocol::codec::Payload;
use arcade_protocol::{ClientMessage, Code, MemberId, Notice, Options, Seat, ServerMessage, Tick};

use super::{Occupant, Plan, Room};
use crate::outbox::Outbox;

/// Past this many, the oldest kick is forgiven.
const KICKS_REMEMBERED: usize = 256;

impl Room {
    pub(crate) fn obey(
        &mut self,
        now: Duration,
        id: MemberId,
        order: ClientMessage,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        match order {
            ClientMessage::Input { seat, buttons, tick, seen } => {
                self.acknowledge(id, seen);
                if let (true, Some(live)) = (self.holds(id, seat), &mut self.live) {
                    live.take_input(seat, buttons, tick);
                }
            }
            ClientMessage::Ack { seen } => self.acknowledge(id, Some(seen)),
            ClientMessage::Command { seat, command } => self.command(id, seat, &command)?,
            order => {
                self.rearrange(now, id, order, out)?;
                self.changed = true;
            }
        }
        Ok(())
    }

    fn rearrange(
        &mut self,
        now: Duration,
        id: MemberId,
        order: ClientMessage,
        out: &mut Outbox,
    ) -> Result<(), Notice> {
        match order {
            ClientMessage::Ready { ready } => {
                let may = self.is_seated(id) && !self.is_live();
                self.members.get_mut(&id).filter(|_| may).ok_or(Code::NotNow)?.ready = ready;
            }
            ClientMessage::Sit => self.sit(id),
            ClientMessage::Stand => self.stand(id, out),
            ClientMessage::Pause => self.pause(now, id)?,
            ClientMessage::Resume => self.resume(id)?,
            ClientMessage::End => self.call_off(id, out)?,
            _ if self.leader != Some(id) => return Err(Code::NotLeader.into()),
            ClientMessage::Kick { member } if member != id => self.kick(member, out)?,
            ClientMessage::Private { private } => self.private = private,
            _ if self.is_live() => return Err(Code::NotNow.into()),
            ClientMessage::Start { bots } => self.start(bots)?,
            ClientMessage::Tournament { on: false } => self.cancel_tournament(),
            _ if self.in_tournament() => return Err(Code::NotNow.into()),
            ClientMessage::Tournament { on: true } => self.begin_tournament()?,
            ClientMessage::Choose { game, options } => self.choose(&game, &options)?,
            ClientMessage::AddBot => {
                *self.seats.iter_mut().find(|seat| **seat == Occupant::Empty).ok_or(Code::NoFreeSeat)? =
                    Occupant::Bot;
            }
            ClientMessage::RemoveBot => {
                *self.seats.iter_mut().rfind(|seat| **seat == Occupant::Bot).ok_or(Code::NotNow)? =
                    Occupant::Empty;
            }
            _ => return Err(Code::NotNow.into()),
        }
        Ok(())
    }

    fn holds(&self, id: MemberId, seat: Seat) -> bool {
        self.seats.get(seat.index()).and_then(|occupant| occupant.member()) == Some(id)
    }

    fn acknowledge(&mut self, id: MemberId, seen: Option<Tick>) {
        if let Some((feed, seen)) =
            self.members.get_mut(&id).and_then(|member| member.feed.as_mut()).zip(seen)
        {
            feed.acknowledge(seen);
        }
    }

    fn command(&mut self, id: MemberId, seat: Seat, command: &Payload) -> Result<(), Notice> {
        let allowed = self.holds(id, seat);
        self.live.as_mut().filter(|_| allowed).ok_or(Code::NotNow)?.take_command(seat, command)
    }

    fn choose(&mut self, game: &str, options: &Options) -> Result<(), Notice> {
        let mut plan = Plan::new(game, options)?;
        if options.get("seats").is_none() {
            let players = self.members.values().filter(|member| member.plays);
            let people = players.map(|member| usize::from(member.people)).sum();
            plan.setup = plan.setup.with_seats(plan.setup.seats().max(people));
        }
        let bots = self.seats.iter().filter(|&&seat| seat == Occupant::Bot).count();
        let same_game = self.plays(&plan);
        self.reseat(plan.setup.seats());
        if same_game {
            self.seats.iter_mut().rev().take(bots).for_each(|seat| *seat = Occupant::Bot);
        }
        (self.plan, self.result, self.tournament) = (plan, None, None);
        Ok(())
    }

    fn kick(&mut self, id: MemberId, out: &mut Outbox) -> Result<(), Notice> {
        let member = self.members.get(&id).ok_or(Code::NotNow)?;
        if let Some(feed) = &member.feed {
            out.send(feed.line, &ServerMessage::Notice(Code::Kicked.into()));
        }
        self.kicked.push_front(member.who.clone());
        self.kicked.truncate(KICKS_REMEMBERED);
        self.remove(id, out);
        Ok(())
    }
}
