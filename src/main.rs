//! The command line. This is the only code that sees both the server and the client.

mod admin;
mod bench;
mod config;
mod doctor;
mod home;
mod life;
mod listing;
mod log;
mod manual;
mod play;
#[cfg(unix)]
mod privacy;
mod relay;
mod scores;
mod serve;
mod table;
#[cfg(windows)]
mod timer;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  arcade                          the title screen
  arcade play pong                play the computer
  arcade host pong                play, and show the link to send to friends
  arcade join HOST --game pong    take a seat on a friend's server
  arcade watch HOST               watch its match
  arcade serve                    run a server with no screen

ARCADE_HOME names one folder for all of arcade's files.
Exit status: 0 done, 1 failed, 2 wrong usage.";

/// A multiplayer arcade for the terminal
#[derive(Parser)]
#[command(name = "arcade", version, after_help = EXAMPLES, max_term_width = 110)]
#[command(args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    screen: play::Screen,
}

#[derive(Subcommand)]
enum Command {
    /// Play on this machine, with bots or a friend at the same keyboard
    #[command(after_help = play::PLAY_EXAMPLES)]
    Play(play::Play),
    /// Run a server and play on it; shows the link to send to friends
    #[command(after_help = play::HOST_EXAMPLES)]
    Host(play::Host),
    /// Play on someone's server
    #[command(after_help = play::JOIN_EXAMPLES)]
    Join(play::Join),
    /// Watch a match on someone's server
    #[command(after_help = play::WATCH_EXAMPLES)]
    Watch(play::Watch),
    /// Watch a match again
    #[command(after_help = play::REPLAY_EXAMPLES)]
    Replay(play::Replay),
    /// List a server's public rooms, or the servers on this network
    #[command(after_help = listing::ROOMS_EXAMPLES)]
    Rooms(listing::RoomsArgs),
    /// Print ratings, high scores and the latest matches
    #[command(after_help = scores::SCORES_EXAMPLES)]
    Scores(scores::ScoresArgs),
    /// Read and change your settings
    #[command(subcommand, after_help = config::EXAMPLES)]
    Config(config::Action),
    /// Check this terminal and machine, and say what would improve play; or check the network
    #[command(after_help = doctor::EXAMPLES)]
    Doctor(doctor::Args),
    /// Run a server with no screen, logging to stderr
    #[command(after_help = serve::EXAMPLES)]
    Serve(serve::Args),
    /// Run a relay, through which hosts behind NAT are reached from anywhere
    #[command(after_help = relay::EXAMPLES)]
    Relay(relay::Args),
    /// Run Conway's Life on a pattern file or a random board, and print it
    #[command(after_help = life::EXAMPLES)]
    Life(life::Args),
    /// See who is on a server that you are running, and kick, mute, ban or forget them
    #[command(after_help = admin::EXAMPLES)]
    Admin(admin::Args),
    /// Measure a server on this machine under many matches
    #[command(after_help = bench::EXAMPLES)]
    Bench(bench::Args),
    /// Print a script that completes arcade's commands in your shell
    #[command(after_help = manual::COMPLETIONS_EXAMPLES)]
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    #[command(after_help = manual::MAN_EXAMPLES)]
    Man,
}

fn main() -> ExitCode {
    // A command reports wrong usage that only it can see by returning a `clap::Error`.
    match run(Cli::parse()).map_err(anyhow::Error::downcast::<clap::Error>) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Ok(usage)) => usage.exit(),
        Err(Err(failure)) => {
            let _ = writeln!(io::stderr(), "arcade: {failure:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<()> {
    #[cfg(unix)]
    if !matches!(&cli.command, Some(Command::Replay(replay)) if replay.is_export()) {
        privacy::guard_new_files();
    }
    let Some(command) = cli.command else { return block_on(play::title(cli.screen)) };
    match command {
        Command::Play(args) => block_on(play::play(args)),
        Command::Host(args) => block_on(play::host(args)),
        Command::Join(args) => block_on(play::join(args)),
        Command::Watch(args) => block_on(play::watch(args)),
        Command::Replay(args) => block_on(play::replay(args)),
        Command::Rooms(args) => block_on(listing::rooms(args)),
        Command::Scores(args) => block_on(scores::scores(args)),
        Command::Config(action) => config::run(action),
        Command::Doctor(args) => block_on(doctor::run(args)),
        Command::Serve(args) => block_on(serve::run(args)),
        Command::Relay(args) => block_on(relay::run(args)),
        Command::Life(args) => life::run(args),
        Command::Admin(args) => block_on(admin::run(args)),
        Command::Bench(args) => block_on(bench::run(args)),
        Command::Completions { shell } => print(&manual::completions(shell)),
        Command::Man => print(&manual::man_page()?),
    }
}

fn block_on(command: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    #[cfg(windows)]
    timer::sharpen();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let done = runtime.block_on(command);
    // A name lookup that is stuck must not hold up the exit.
    runtime.shutdown_background();
    done
}

/// Writes a command's result to stdout. A reader that has seen enough, such as `head`, is no failure.
fn print(text: &str) -> anyhow::Result<()> {
    let mut stdout = io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => anyhow::bail!("cannot print: {error}"),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_is_well_formed_and_has_examples() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands() {
            let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(examples.contains(&format!("arcade {command}")), "{command} has no example");
        }
    }
}
