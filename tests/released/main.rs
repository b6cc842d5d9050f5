//! A program written against each release, which passes by compiling. See the README beside this file.
#![allow(unused, clippy::all, reason = "generated, and never called")]

include!("0.1.0/protocol.rs");
include!("0.1.0/server.rs");
include!("0.1.0/client.rs");
