//! The server's core and whole clients in one process, on a virtual clock, over a simulated network.
//!
//! With `-- --nocapture` the netcode tests print the figures that docs/performance.md quotes.
#![cfg(test)]

mod arcade;
mod court;
mod typing;
mod wire;

mod controls;
mod datagrams;
mod evolution;
mod fairness;
mod hosting;
mod party;
mod prediction;
mod reconnection;
mod records;
mod replays;
mod screens;
mod settings;
