//! What the variables of a generated table can be asked.

use super::format::Table;
use super::present::VariableRow;
use super::profiles::Profiles;
use super::row::Row;
use crate::ir::{Error, Global, Type};
use crate::targets::Target;

/// The call that answers where the rows of a variable differ.
const WITH_A_VIEW: &str = "View::new(profiles, target).variable(…)";

/// The variables of one runtime. attrgen implements this for the enum that lists them, which for
/// the runtime `Rt` is `RtVariable`.
///
/// `name` and `ty` panic where their answers depend on the target. Ask a [`View`](super::View)
/// then.
pub trait Variable: Copy + 'static {
    /// Every variable, in the order of declaration.
    const ALL: &'static [Self];

    /// How many there are.
    const COUNT: usize = Self::ALL.len();

    #[doc(hidden)]
    const TABLE: &'static Table;

    /// Its position in [`ALL`](Self::ALL).
    fn index(self) -> usize;

    /// The variable with this symbol. It allocates nothing.
    fn from_name(symbol: &str) -> Option<Self> {
        Self::ALL.get(Self::TABLE.find(symbol)?).copied()
    }

    /// Its symbol.
    #[track_caller]
    fn name(self) -> &'static str {
        Self::TABLE.variant(self.index()).symbol(WITH_A_VIEW)
    }

    /// Its type.
    #[track_caller]
    fn ty(self) -> Type {
        let ty = Self::TABLE.variant(self.index()).of_all_rows("ty", WITH_A_VIEW, Row::ty);
        ty.expect("a variable whose `when` never holds has no type")
    }

    /// The declaration for a target. It fails where its `when` does not hold, and for a type that
    /// the target lacks.
    fn declaration(self, profiles: Profiles, target: &Target) -> Result<Global, Error> {
        VariableRow::new(Self::TABLE.variant(self.index()), &profiles, target)?.declaration()
    }
}
