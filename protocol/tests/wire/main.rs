//! What crosses the wire, and what is kept in replays.
#![cfg(test)]

mod decoding;
mod golden;
mod layouts;
mod replays;
mod rules;
