//! The types that definitions name.

use attrgen_runtime_function::{self as runtime, Type};
use attrgen_tablegen::source::Spanned;

/// `type NAME = TYPE;`. Its uses hold the type itself.
#[derive(Debug)]
pub struct Alias {
    pub name: Spanned<String>,
    pub docs: String,
    pub ty: Type,
}

/// A struct or a union.
#[derive(Debug)]
pub struct Aggregate {
    pub name: Spanned<String>,
    pub docs: String,
    pub definition: runtime::Aggregate,
    /// For each field of the definition.
    pub fields: Vec<Field>,
}

#[derive(Debug)]
pub struct Field {
    pub name: Spanned<String>,
    pub docs: String,
}

impl Aggregate {
    /// Each field and its type.
    pub fn fields(&self) -> impl Iterator<Item = (&Field, &Type)> {
        self.fields.iter().zip(self.definition.fields().iter().map(|(_, ty)| ty))
    }
}

/// Whether a type, or a field or an element at any depth in it, passes a test.
pub fn holds(ty: &Type, test: &dyn Fn(&Type) -> bool) -> bool {
    test(ty)
        || match ty {
            Type::Array(element, _) => holds(element, test),
            Type::Aggregate(inner) => inner.fields().iter().any(|(_, ty)| holds(ty, test)),
            _ => false,
        }
}
