//! The commands that open a screen. Each checks what it was given, and then launches the client.

mod export;
mod venue;

use std::path::PathBuf;

use arcade_client::{Address, Consent, Goal, Launch, Place, Role, run_in_terminal};
use arcade_protocol::evening::{CUP_ROUNDS, USUAL_CUP_ROUNDS};
use arcade_protocol::{Info, Kind, Name, Options, games, printable};
use clap::error::ErrorKind;
use clap::value_parser;

use self::export::Stretch;
use self::venue::Servers;
use crate::{home, log, serve};

pub(crate) const PLAY_EXAMPLES: &str = "\
Examples:
  arcade play pong --set level=hard
  arcade play pong --players 2                 W A S D against the arrows
  arcade play bombs --set twist=random --set teams=2
  arcade play --cup                            five games against bots, with a podium
  arcade play life --set file=gun.rle";

pub(crate) const HOST_EXAMPLES: &str = "\
Examples:
  arcade host pong --set points=11
  arcade host --cup                            an evening of five games, with a podium
  arcade host --cup --tunnel                   with a link that works from anywhere
  arcade host pong --open                      anyone who can reach it comes in, with no invite
  arcade host maze --set seats=3 --ssh 2222    friends with nothing installed come in by ssh
  arcade host                                  choose the game in the lobby";

pub(crate) const JOIN_EXAMPLES: &str = "\
Examples:
  arcade join 192.168.1.7                      the lobby
  arcade join 192.168.1.7 --game pong          a free seat, or a new room
  arcade join 192.168.1.7/K7QM2X               that room
  arcade join https://example.org/K7QM2X       by the link that a browser would open";

pub(crate) const WATCH_EXAMPLES: &str = "\
Examples:
  arcade watch 192.168.1.7                     the only match, or else a list
  arcade watch 192.168.1.7/K7QM2X
  arcade watch 192.168.1.7/K7QM2X --big-screen on a television, with phones for controllers";

pub(crate) const REPLAY_EXAMPLES: &str = "\
Examples:
  arcade replay                                choose among your latest matches
  arcade replay FILE
  arcade replay FILE --export goal.gif --from 20 --to 30
  arcade replay FILE --export match.cast       for asciinema";

/// What every command with a screen takes.
#[derive(clap::Args)]
pub(crate) struct Screen {
    /// What others see you as [default: the `name` setting, or your login]
    #[arg(long, value_parser = str::parse::<Name>)]
    name: Option<Name>,
    /// Draw with plain ASCII only
    #[arg(long)]
    ascii: bool,
}

/// A server, and what it takes to get in.
#[derive(clap::Args)]
pub(crate) struct Remote {
    /// HOST, HOST:PORT, an invite, a link, or a ws:// or wss:// URL; with /CODE after it for a room
    #[arg(required = true)]
    address: Vec<String>,
    #[command(flatten)]
    pub(crate) password: Password,
}

#[derive(clap::Args)]
pub(crate) struct Password {
    /// The server's password [default: ask, if it has one]
    #[arg(long, value_name = "TEXT", env = "ARCADE_PASSWORD", hide_env_values = true)]
    password: Option<String>,
}

#[derive(clap::Args)]
struct Choices {
    /// Set one of the game's options. Repeatable
    #[arg(long, value_name = "OPTION=VALUE", value_parser = assignment, requires = "game")]
    #[arg(long_help = options_help())]
    set: Vec<(String, String)>,
}

#[derive(clap::Args)]
pub(crate) struct Play {
    #[arg(value_parser = games::named, help = format!("One of {}", games::names()))]
    #[arg(required_unless_present = "cup")]
    game: Option<&'static Info>,
    #[command(flatten)]
    cup: Cup,
    /// How many people are at this keyboard; bots take the other seats [default: the `players` setting]
    #[arg(long, value_name = "0|1|2", value_parser = value_parser!(u8).range(0..=2))]
    players: Option<u8>,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    screen: Screen,
}

#[derive(clap::Args)]
#[group(skip)]
struct Cup {
    /// A cup: a few games in a row, which everyone plays
    #[arg(long, conflicts_with = "game")]
    cup: bool,
    /// How many rounds the cup has
    #[arg(long, value_name = "3-10", requires = "cup", value_parser = rounds, default_value_t = USUAL_CUP_ROUNDS)]
    rounds: u32,
}

#[derive(clap::Args)]
pub(crate) struct Host {
    #[arg(value_parser = games::named, help = format!("One of {} [default: the lobby]", games::names()))]
    game: Option<&'static Info>,
    #[command(flatten)]
    cup: Cup,
    #[command(flatten)]
    party: Party,
    #[command(flatten)]
    flags: serve::Flags,
}

#[derive(clap::Args)]
pub(crate) struct Join {
    #[command(flatten)]
    remote: Remote,
    #[arg(long, value_parser = games::named, help = format!("Take a free seat, or make a room: {}", games::names()))]
    game: Option<&'static Info>,
    #[command(flatten)]
    party: Party,
}

/// The people at this keyboard, when they play with others.
#[derive(clap::Args)]
struct Party {
    /// How many people are at this keyboard
    #[arg(long, value_name = "1|2", value_parser = value_parser!(u8).range(1..=2), default_value_t = 1)]
    players: u8,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    screen: Screen,
}

#[derive(clap::Args)]
pub(crate) struct Watch {
    #[command(flatten)]
    remote: Remote,
    /// Be the big screen of a room whose players have phones for controllers
    #[arg(long)]
    big_screen: bool,
    #[command(flatten)]
    screen: Screen,
}

#[derive(clap::Args)]
pub(crate) struct Replay {
    /// A replay file [default: a list to choose from]
    file: Option<PathBuf>,
    /// Write it as a GIF or an asciicast, and show nothing
    #[arg(long, value_name = "OUT.gif|OUT.cast", requires = "file")]
    export: Option<PathBuf>,
    #[command(flatten)]
    stretch: Stretch,
    #[command(flatten)]
    screen: Screen,
}

pub(crate) async fn title(screen: Screen) -> anyhow::Result<()> {
    open(screen.launch(Goal::Title)?).await
}

pub(crate) async fn play(args: Play) -> anyhow::Result<()> {
    let choice =
        args.game.map(|game| anyhow::Ok((game.name.to_owned(), args.choices.checked(game)?))).transpose()?;
    let mut launch = args.screen.launch(Goal::Title)?;
    let (place, people) = (Place::Offline, args.players.unwrap_or(launch.settings.players.0));
    launch.goal = match choice {
        Some((game, options)) => Goal::Play { place, game, options, people },
        None => Goal::Cup { place, rounds: args.cup.rounds, people },
    };
    open(launch).await
}

pub(crate) async fn host(mut args: Host) -> anyhow::Result<()> {
    let game = if args.cup.cup { None } else { args.game.or_else(|| args.flags.outside.take_game()) };
    let mut launch = args.party.launch(Place::Host, game)?;
    if args.cup.cup {
        launch.goal = Goal::Cup { place: Place::Host, rounds: args.cup.rounds, people: args.party.players };
    }
    args.flags.ask_password()?;
    let files = home::files()?;
    let _log = log::to_file(files.log_file())?;
    let plan = serve::Plan::new(args.flags, files, &launch, true)?;
    // Started now, so that a port in use is reported before the screen opens.
    let hosting = serve::Hosting::start(&plan)?;
    serve::announce_ssh(&hosting);
    run(launch, plan, Some(hosting)).await
}

pub(crate) async fn join(args: Join) -> anyhow::Result<()> {
    let launch = args.party.launch(Place::Remote(args.remote.address()?), args.game)?;
    open(args.remote.password.added_to(launch)).await
}

pub(crate) async fn watch(args: Watch) -> anyhow::Result<()> {
    let launch = args.screen.launch(Goal::Watch { place: Place::Remote(args.remote.address()?) })?;
    let role = if args.big_screen { Role::Screen } else { Role::Whole };
    open(args.remote.password.added_to(Launch { role, ..launch })).await
}

pub(crate) async fn replay(args: Replay) -> anyhow::Result<()> {
    let launch = args.screen.launch(Goal::Replay(args.file.clone()))?;
    match args.file.zip(args.export) {
        Some((file, to)) => export::export(launch, &file, &to, args.stretch),
        None => open(launch).await,
    }
}

async fn open(launch: Launch) -> anyhow::Result<()> {
    let files = home::files()?;
    let _log = log::to_file(files.log_file())?;
    let plan = serve::Plan::new(serve::Flags::default(), files, &launch, true)?;
    run(launch, plan, None).await
}

async fn run(launch: Launch, plan: serve::Plan, hosting: Option<serve::Hosting>) -> anyhow::Result<()> {
    let (files, network) = (plan.files.clone(), home::network(plan.files.clone()));
    if matches!(launch.settings.internet, Consent::Always(_)) {
        network.allow_public_relays();
    }
    run_in_terminal(launch, files, network, Servers::new(plan, hosting)).await.map_err(anyhow::Error::msg)
}

#[cfg(unix)]
impl Replay {
    pub(crate) fn is_export(&self) -> bool {
        self.export.is_some()
    }
}

impl Screen {
    fn launch(&self, goal: Goal) -> anyhow::Result<Launch> {
        let mut launch = Launch { goal, ..home::launch(&home::files()?) };
        launch.settings.name = self.name.clone().or(launch.settings.name);
        launch.settings.ascii |= self.ascii;
        Ok(launch)
    }
}

impl Party {
    fn launch(&self, place: Place, game: Option<&Info>) -> anyhow::Result<Launch> {
        let people = self.players;
        self.screen.launch(match game {
            Some(game) => {
                Goal::Play { place, game: game.name.to_owned(), options: self.choices.checked(game)?, people }
            }
            None => Goal::Visit { place, people },
        })
    }
}

impl Remote {
    pub(crate) fn address(&self) -> Result<Address, clap::Error> {
        address_in(&self.address)
    }
}

/// A message that was pasted without quotes comes as several words. Unless they hold an invite, the spare
/// ones are more likely a mistake than small talk.
pub(crate) fn address_in(words: &[String]) -> Result<Address, clap::Error> {
    let wrong = |why: String| clap::Error::raw(ErrorKind::InvalidValue, why + "\n");
    let address = words.join(" ").parse::<Address>().map_err(|why| wrong(why.to_string()))?;
    match words {
        [_, spare, ..] if address.code().is_none() && !address.names_identity() => {
            Err(wrong(format!("unexpected argument '{}': give one address", printable(spare))))
        }
        _ => Ok(address),
    }
}

impl Password {
    pub(crate) fn added_to(self, launch: Launch) -> Launch {
        Launch { password: self.password.filter(|password| !password.is_empty()), ..launch }
    }
}

impl Choices {
    /// A path is passed on as it is, for the app to read. Of two values for one option, the last counts.
    fn checked(&self, game: &Info) -> Result<Options, clap::Error> {
        let is_file = |name: &str| game.option(name).filter(|spec| matches!(spec.kind, Kind::File));
        let invalid = |error| clap::Error::raw(ErrorKind::InvalidValue, format!("{error}\n"));
        let mut options = Options::default();
        for (name, value) in self.set.iter().filter(|(name, _)| is_file(name).is_none()) {
            let checked = game.check(&[(name, value)].into_iter().collect()).map_err(invalid)?;
            checked.iter().for_each(|(name, value)| options.set(name, value));
        }
        game.setup(&options).map_err(invalid)?;
        let files = self.set.iter().filter_map(|(name, path)| Some((is_file(name)?.name, path)));
        files.for_each(|(name, path)| options.set(name, path));
        Ok(options)
    }
}

fn rounds(text: &str) -> Result<u32, String> {
    let allowed = || format!("a cup has {} to {} rounds", CUP_ROUNDS.start(), CUP_ROUNDS.end());
    text.trim().parse().ok().filter(|rounds| CUP_ROUNDS.contains(rounds)).ok_or_else(allowed)
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("give an option and its value, like points=11")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn options_help() -> String {
    let mut help = "Set one of the game's options. Repeatable\n".to_owned();
    for info in games::ALL.iter().map(|rules| &rules.info) {
        help += &format!("\n{}:", info.name);
        for spec in info.options {
            let default =
                if spec.default.is_empty() { String::new() } else { format!(" [{}]", spec.default) };
            help += &format!("\n  {:<9}{}{default}", spec.name, spec.kind);
        }
    }
    help
}
