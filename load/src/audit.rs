//! The server's prices against the clock.
//!
//! In a mix, work that is overpriced hides work that is underpriced. So each habit has a new server to itself, and a
//! whole address that does nothing else.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use tokio::task::LocalSet;

use super::report::{HubLoad, Sample};
use super::subject::Subject;
use super::tally::Tally;
use super::unruly::{self, Unruly};
use super::{Args, Door, WARM_UP_SECONDS, client, pass_time};

const CLIENTS: u32 = 100;
const SECONDS: u32 = 3;

pub(super) async fn each_habit(args: &Args) -> anyhow::Result<BTreeMap<&'static str, HubLoad>> {
    let args = Args { rooms: 1, spectators: 0, door: Door::Ws, tls: false, ..args.clone() };
    let mut loads = BTreeMap::new();
    for crowd in unruly::each_priced_habit(CLIENTS) {
        let (subject, tally) = (Arc::new(Subject::start(&args)?), Rc::new(Tally::default()));
        let measure = async {
            // An address that is alone has no share to keep to.
            let room = client::fill_room(&args, &subject, &tally, 0).await?.code;
            let unruly = Unruly::let_loose(vec![crowd], subject.clone(), vec![room], room)?;
            pass_time(&format!("gathering: {}", crowd.0), WARM_UP_SECONDS, |_| ()).await;
            let before = Sample::take(&subject, &tally).await?;
            pass_time(&format!("checking prices: {}", crowd.0), SECONDS, |_| ()).await;
            let after = Sample::take(&subject, &tally).await?;
            unruly.call_off().await.map(|_| after.hub_load_since(&before))
        };
        loads.extend(LocalSet::new().run_until(measure).await?.map(|load| (crowd.0, load)));
    }
    Ok(loads)
}
