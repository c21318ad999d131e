//! The attrgen macros.

mod dialect;
mod dialect_input;

/// Makes a struct or an enum an MLIR attribute or type, with a parser and a printer.
///
/// ```
/// use attrgen_runtime::dialect::{Context, Type};
///
/// #[derive(Clone, Debug, PartialEq, Eq, Hash, attrgen_macros::DialectAttr)]
/// #[attr(name = "ub.poison", format = "`<` $ty `>`")]
/// struct Poison {
///     ty: Type,
/// }
///
/// let mut context = Context::new();
/// context.register::<Poison>();
/// let attribute = context.parse_attribute("#ub.poison<i32>").unwrap();
/// assert_eq!(attribute.downcast_ref(), Some(&Poison { ty: Type::I32 }));
/// ```
///
/// | on | in `#[attr(...)]` | meaning |
/// |---|---|---|
/// | the item | `name = "dialect.mnemonic"` | With a leading `!` it is a type. An enum without a name is only a parameter. |
/// | | `format = "..."` | An ODS `assemblyFormat`. That of an enum is ``"`<` $value `>`"`` by default. |
/// | | `custom_format`, `verify` | Adds methods to the trait `NameHooks`, which you implement. |
/// | | `implements(Trait, ...)` | Its interfaces, which you implement. Their bases come with them. |
/// | a field | `default`, `default = expression` | The value that is not printed. That of an `Option` is `None`. |
/// | | `name = "key"` | Its name in the format. Tuple fields are `_0`, `_1` and so on. |
/// | | `self_type` | It is the type after the attribute's colon. |
/// | a case | `keyword = "text"` | By default, its name in snake case. |
///
/// `#[attrgen(allow = [...], deny = [...])]` sets the levels of lints.
#[proc_macro_derive(DialectAttr, attributes(attr, attrgen))]
pub fn derive_dialect_attr(item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    dialect::expand(&syn::parse_macro_input!(item)).into()
}
