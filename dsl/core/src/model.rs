//! The runtimes and the dialects that an input defines.

use attrgen_functions::model::Tables;

use crate::dialects::Dialects;

#[derive(Debug, Default)]
pub struct Model {
    /// The root file's name, without its folder.
    pub source: String,
    pub functions: Tables,
    pub dialects: Dialects,
}
