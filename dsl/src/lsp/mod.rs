//! The language server. It asks the driver what a file means.
//!
//! One thread reads messages, and another does all else: it applies edits and answers requests in
//! order, and brings the diagnostics up to date whenever nothing waits. An evaluation is
//! interrupted when an edit arrives, or when its request is cancelled.

mod analysis;
mod buffers;
mod changes;
mod client;
mod completion;
mod diagnostics;
mod failure;
mod hover;
mod meanings;
mod navigation;
mod paths;
mod pending;
mod place;
mod positions;
mod rename;
mod server;
mod settings;
mod symbols;
mod transport;
mod workspace;

pub(crate) use self::server::serve;
pub(crate) use self::settings::Settings;
