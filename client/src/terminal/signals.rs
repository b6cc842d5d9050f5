//! What the system has to say: that the window has a new size, or that it is time to stop or to end.

use std::io;

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows::{CtrlBreak, CtrlClose, ctrl_break, ctrl_close};

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(
    windows,
    expect(dead_code, reason = "a console reports its size along with its keys, and has no jobs")
)]
pub(super) enum Call {
    End,
    /// The terminal has closed.
    HangUp,
    Suspend,
    /// After any stop, even one that gave no chance to hand the terminal back.
    Continued,
    Resized,
}

#[cfg(unix)]
pub(super) struct Signals(Vec<(Signal, Call)>);

#[cfg(unix)]
impl Signals {
    pub(super) fn listen() -> io::Result<Self> {
        use rustix::process::Signal as Kind;
        let endings = [Kind::TERM, Kind::INT, Kind::QUIT].map(|kind| (kind, Call::End));
        let others = [
            (Kind::HUP, Call::HangUp),
            (Kind::TSTP, Call::Suspend),
            (Kind::CONT, Call::Continued),
            (Kind::WINCH, Call::Resized),
        ];
        let listen = |(kind, call): (Kind, Call)| Ok((signal(SignalKind::from_raw(kind.as_raw()))?, call));
        endings.into_iter().chain(others).map(listen).collect::<io::Result<_>>().map(Self)
    }

    pub(super) async fn next(&mut self) -> Call {
        std::future::poll_fn(|context| {
            let heard = self
                .0
                .iter_mut()
                .find_map(|(signal, call)| signal.poll_recv(context).is_ready().then_some(*call));
            heard.map_or(std::task::Poll::Pending, std::task::Poll::Ready)
        })
        .await
    }
}

#[cfg(windows)]
pub(super) struct Signals(CtrlBreak, CtrlClose);

#[cfg(windows)]
impl Signals {
    pub(super) fn listen() -> io::Result<Self> {
        Ok(Self(ctrl_break()?, ctrl_close()?))
    }

    pub(super) async fn next(&mut self) -> Call {
        tokio::select! {
            _ = self.0.recv() => Call::End,
            _ = self.1.recv() => Call::End,
        }
    }
}
