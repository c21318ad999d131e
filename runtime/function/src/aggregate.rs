//! C's structs and unions, before a target is chosen.

use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::Type;
use super::value::join;

/// A struct or a union, which is laid out and passed as C does it.
///
/// `{}` prints its name, and `{:#}` its definition with those of its fields written out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Aggregate(Arc<Definition>);

/// What an [`Aggregate`] is made from.
#[doc(hidden)]
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Definition {
    pub name: String,
    pub is_union: bool,
    pub is_packed: bool,
    pub align: Option<u64>,
    pub fields: Vec<(String, Type)>,
}

#[doc(hidden)]
impl From<Definition> for Aggregate {
    fn from(definition: Definition) -> Self {
        Self(Arc::new(definition))
    }
}

impl Aggregate {
    /// Its name in the definitions.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Whether its fields overlap.
    pub fn is_union(&self) -> bool {
        self.0.is_union
    }

    /// Whether it has `packed`.
    pub fn is_packed(&self) -> bool {
        self.0.is_packed
    }

    /// The value of its `align`, if it has one.
    pub fn align(&self) -> Option<u64> {
        self.0.align
    }

    /// The name and the type of each field.
    pub fn fields(&self) -> &[(String, Type)] {
        &self.0.fields
    }

    #[doc(hidden)]
    pub fn keyword(&self) -> &'static str {
        if self.is_union() { "union" } else { "struct" }
    }

    /// Its definition up to the brace.
    #[doc(hidden)]
    pub fn head(&self) -> String {
        let options = match (self.is_packed(), self.align()) {
            (false, None) => String::new(),
            (true, None) => " with packed".into(),
            (false, Some(bytes)) => alloc::format!(" with align {bytes}"),
            (true, Some(bytes)) => alloc::format!(" with packed, align {bytes}"),
        };
        alloc::format!("{} {}{options}", self.keyword(), self.name())
    }
}

impl fmt::Display for Aggregate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !f.alternate() {
            return f.write_str(self.name());
        }
        write!(f, "{} {{ ", self.head())?;
        join(f, ", ", self.fields().iter().map(|(name, ty)| alloc::format!("{name}: {ty:#}")))?;
        f.write_str(" }")
    }
}
