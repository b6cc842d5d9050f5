//! The party games' figures. Each test plays a quick sample, and has a twin named `full_size` that is ignored.
#![cfg(test)]

mod balance;
mod raid;
mod table;
