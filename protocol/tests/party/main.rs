//! The party games' figures. With `-- --nocapture` the tests print those that docs/reference/performance.md quotes.
#![cfg(test)]

mod balance;
mod idleness;
mod raid;
mod sample;
mod table;
