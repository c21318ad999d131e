//! Holds a runtime's Rust functions against its table, in `const`. `#[implements]` expands to this.

mod abi_type;
mod check;
mod description;
mod layout;
mod list;
mod message;
mod probe;

pub use abi_type::AbiType;
pub use check::{Allowed, Check, SYSTEM_CONVENTION};
pub use description::{Description, Field};
pub use list::{Entry, Implementations, Marker};
pub use probe::{Probe, Unknown};
