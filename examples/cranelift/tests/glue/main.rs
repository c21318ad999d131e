//! The glue's signatures and imports.

mod bodies;
mod deviations;
mod import;
mod signature;
mod structs;

attrgen_macros::include_defs!("tests/glue/tables.def", allow = "all");
