//! For a simulation that drives a hub with no server around it.

use std::io;
use std::path::Path;
use std::time::Duration;

use crate::hub::Hub;
use crate::store::Store;

const PORT: u16 = 0;

/// Gives a new hub what the last one kept in `folder`, and has it keep its own rooms there.
pub fn take_up(hub: &mut Hub, now: Duration, folder: &Path) -> io::Result<()> {
    hub.take_up(now, Store::start(folder, Some(PORT))?.recall(hub.needs_invite()));
    Ok(())
}

/// Saves the hub's results to the database in `folder` and answers its requests for scores, before returning.
pub fn run_errands(hub: &mut Hub, now: Duration, folder: &Path) -> io::Result<()> {
    while let Some(errand) = hub.poll_errand() {
        let (store, runtime) =
            (Store::start(folder, Some(PORT))?, tokio::runtime::Builder::new_current_thread().build()?);
        hub.take_answer(now, runtime.block_on(store.run(errand)));
        runtime.block_on(store.drain());
    }
    Ok(())
}
