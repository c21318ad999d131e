//! What every front end builds and every back end reads.

pub(crate) mod dialect;
pub(crate) mod function;

#[derive(Debug, Default)]
pub(crate) struct Model {
    /// The root file's name, without its folder.
    pub(crate) source: String,
    pub(crate) functions: function::Tables,
    pub(crate) dialects: dialect::Dialects,
}
