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
    pub fn ty(&self) -> Type {
        Type::Aggregate(self.definition.clone())
    }

    /// Its statement, up to the fields.
    pub fn head(&self) -> String {
        let packed = self.definition.is_packed().then(|| "packed".to_owned());
        let options: Vec<String> = packed
            .into_iter()
            .chain(self.definition.align().map(|bytes| format!("align {bytes}")))
            .collect();
        let with = if options.is_empty() { "" } else { " with " };
        format!("{} {}{with}{}", keyword(&self.definition), self.name.value, options.join(", "))
    }

    /// Each field and its type.
    pub fn fields(&self) -> impl Iterator<Item = (&Field, &Type)> {
        self.fields.iter().zip(self.definition.fields().iter().map(|(_, ty)| ty))
    }
}

pub fn keyword(aggregate: &runtime::Aggregate) -> &'static str {
    if aggregate.is_union() { "union" } else { "struct" }
}
