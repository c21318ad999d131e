//! What every front end builds and every back end reads.

pub mod conditions;
pub mod dialect;
pub mod function;
pub mod names;
pub mod prototype;
pub mod types;

#[derive(Debug, Default)]
pub struct Model {
    /// The root file's name, without its folder.
    pub source: String,
    pub functions: function::Tables,
    pub dialects: dialect::Dialects,
}
