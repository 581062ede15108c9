//! Internal to nmoku: matches, statistics and engine protocols.
