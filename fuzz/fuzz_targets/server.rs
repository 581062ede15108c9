//! The messages of a WebSocket, one a line.

#![no_main]

libfuzzer_sys::fuzz_target!(|messages: &str| nmoku_server::fuzzing::converse(messages));
