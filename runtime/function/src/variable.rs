//! What the variables of a generated table can be asked.

use super::glue::invalid;
use super::table::Table;
use super::{Error, Global, Profiles, Slot, Target, Type};

/// The variables of one runtime. attrgen implements this for the enum that lists them, which for
/// the runtime `Rt` is `RtVariable`.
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

    /// Its symbol. Where rows share a variant, this is the first one's.
    fn name(self) -> &'static str {
        Self::TABLE.symbol(self.index())
    }

    /// Its type. Where rows share a variant, this is the first one's.
    fn ty(self) -> Type {
        Self::TABLE.row(self.index()).signature().result
    }

    /// The declaration for a target. It fails where its `when` does not hold, and for a type that
    /// the target lacks.
    fn declaration(self, profiles: Profiles, target: &Target) -> Result<Global, Error> {
        let row = Self::TABLE.row(self.index()).on(&profiles, target)?;
        let header = row.attributes(Slot::Function, &profiles);
        Global::on_target(row.symbol, &row.signature().result, &header, target)
            .map_err(|fault| invalid(row.symbol, Slot::Function, fault.message))
    }
}
