//! For each argument, a type or an attribute, prints one line with a letter for each operation of
//! each table: `y` if the operation takes it, `n` if it does not, and `?` if only C++ can tell.

mod with_headers;
mod with_prelude;

use attrgen_runtime::dialect::builtin::{TypeAttr, UnitAttr};
use attrgen_runtime::dialect::{Attribute, Context, Dialect, MaterializeError, Operation, Type};

fn main() {
    for text in std::env::args().skip(1) {
        let attribute = Context::new().parse_attribute(&text).unwrap();
        let tables = [&with_prelude::D_DIALECT, &with_headers::D_DIALECT];
        let rows = tables.map(|table| table.operations().iter().map(|it| verdict(it, &attribute)));
        println!("{}", rows.map(String::from_iter).join(" "));
    }
}

fn verdict(operation: &'static Operation, attribute: &Attribute) -> char {
    let alone = Dialect::new("d", "", &[], std::slice::from_ref(operation));
    let outcome = match attribute.downcast_ref::<TypeAttr>() {
        Some(ty) if operation.name().starts_with("d.gives") => {
            alone.materialize_constant(&UnitAttr.into(), ty.value())
        }
        _ => alone.materialize_constant(attribute, &attribute.ty().unwrap_or(Type::NONE)),
    };
    match outcome {
        Ok(_) => 'y',
        Err(MaterializeError::Untested { .. }) => '?',
        Err(_) => 'n',
    }
}
