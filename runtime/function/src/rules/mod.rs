//! What LLVM and a project ask of attributes. The compiler applies these rules under each
//! combination of profiles, and `append` applies them at run time.

mod contradictions;
mod merge;
mod pattern;
mod pointee;
mod strings;
mod target_types;
mod vector_variant;
mod verify;
mod versions;

pub use contradictions::contradictions;
pub use merge::{memory_clash, merge};
pub use pattern::{Pattern, broken_beside, broken_rules};
pub use pointee::can_be_global;
pub(crate) use strings::denormals;
pub use strings::{verify_variant, zeroed_variant};
pub use verify::{verify, verify_variable};
pub(crate) use verify::{verify_header, verify_on};
pub(crate) use versions::weaken;
