//! Internal to nmoku: the browser app and its server.
