//! What the system has to say: that the window has a new size, or that it is time to end.

use std::io;

use arcade_client_core::events::Event;
#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
use tokio::signal::windows::{CtrlBreak, CtrlClose, ctrl_break, ctrl_close};
use tokio::sync::mpsc;

#[cfg(unix)]
pub(super) struct Signals {
    resized: Signal,
    endings: Vec<Signal>,
}

#[cfg(unix)]
impl Signals {
    pub(super) fn listen() -> io::Result<Self> {
        let endings =
            [SignalKind::terminate(), SignalKind::hangup(), SignalKind::interrupt(), SignalKind::quit()];
        let endings = endings.into_iter().map(signal).collect::<io::Result<_>>()?;
        Ok(Self { resized: signal(SignalKind::window_change())?, endings })
    }

    /// Reports each new size meanwhile.
    pub(super) async fn until_told_to_end(&mut self, events: &mpsc::Sender<Event>) {
        let resizing = async {
            while self.resized.recv().await.is_some() {
                let _ = events.send(Event::Resize(super::size())).await;
            }
        };
        let endings = self.endings.iter_mut().map(|ending| Box::pin(ending.recv()));
        tokio::select! {
            () = resizing => {}
            _ = futures_util::future::select_all(endings) => {}
        }
    }
}

#[cfg(windows)]
pub(super) struct Signals(CtrlBreak, CtrlClose);

#[cfg(windows)]
impl Signals {
    pub(super) fn listen() -> io::Result<Self> {
        Ok(Self(ctrl_break()?, ctrl_close()?))
    }

    /// A console reports its size along with its keys.
    pub(super) async fn until_told_to_end(&mut self, _events: &mpsc::Sender<Event>) {
        tokio::select! {
            _ = self.0.recv() => {}
            _ = self.1.recv() => {}
        }
    }
}
