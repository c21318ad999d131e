//! What every front end builds and every back end reads.

pub mod conditions;
mod conflicts;
mod items;
pub mod prototype;
mod rows;
mod tables;
pub mod types;

pub use self::conflicts::{Conflict, Conflicts};
pub use self::items::{Item, Leaf, Listed, SetId};
pub use self::rows::{Function, Member, Row, Runtime, Variable, variants};
pub use self::tables::{OwnAttribute, OwnValue, Place, Profile, Set, Tables, Without};
