//! The server's core and whole clients in one process, on a virtual clock, over a simulated network.
//!
//! With `-- --nocapture` the netcode tests print the figures that docs/reference/performance.md quotes.
#![cfg(test)]

mod arcade;
mod court;
mod promises;
#[path = "../../protocol/tests/party/sample.rs"]
mod sample;
mod typing;
mod webrtc;
mod wire;

mod channels;
mod controls;
mod cup;
mod datagrams;
mod fairness;
mod gliding;
mod highlights;
mod hosting;
mod keeping;
mod knocks;
mod party;
mod picker;
mod prediction;
mod reconnection;
mod records;
mod replays;
mod results;
mod screens;
mod settings;
mod sofa;
