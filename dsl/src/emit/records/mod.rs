//! llvm-tblgen's two dumps of all records.

mod json;
mod order;
mod text;

pub(crate) use json::write_json;
pub(crate) use text::write_text;
