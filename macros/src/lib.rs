//! Macros that expand attrgen definitions into Rust tables, and report their mistakes at compile
//! time. What they generate needs the crate `attrgen-runtime`.
//!
//! # Options
//!
//! [`include_defs!`] takes these after its path, and the derives in `#[attrgen(…)]`. Where a list
//! is shown, one string will do too.
//!
//! | option | does |
//! |---|---|
//! | `include = ["DIR"]` | Also looks for included files there. The path is relative to the crate's `Cargo.toml`. |
//! | `define = ["NAME"]` | Defines macros for `#ifdef`. |
//! | `allow = ["LINT"]` | Silences lints, or `all`. |
//! | `deny = ["LINT"]` | Turns lints, or all `warnings`, into errors. |
//! | `dialect = ["NAME"]` | Chooses the dialects to generate. |
//! | `no_hooks` | Generates no hook traits. What ODS leaves to C++ is skipped, or kept as text. |
//! | `map_type = ["CPP=RUST"]` | Names the Rust types that stand for C++ types. |

#![deny(missing_docs)]

mod abi_type;
mod compile;
mod describe;
#[cfg(feature = "dialect")]
mod dialect;
#[cfg(feature = "dialect")]
mod dialect_input;
mod implements;
mod include;
mod options;
mod report;
mod runtime;
mod tokens;

use proc_macro::TokenStream;

fn finish(expansion: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    expansion.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Expands a file of definitions, an `OMPKinds.def` or a `.ll` file in place.
///
/// The path is relative to the crate's `Cargo.toml`, and [options](crate#options) may follow it.
/// Editing the file, or one that it includes, rebuilds the crate.
///
/// ```text
/// attrgen_macros::include_defs!("defs/runtime.def");
/// attrgen_macros::include_defs!("defs/toy.td", include = ["mlir"], no_hooks);
/// ```
#[proc_macro]
pub fn include_defs(input: TokenStream) -> TokenStream {
    finish(include::expand(input.into()))
}

/// Turns an enum into a runtime's table. Each variant carries one `fn` statement, or several
/// of one name that each have a `when`.
///
/// `#[variables(…)]` holds `static` statements, which become a second enum: `RtVariable` for `Rt`.
/// `#[defs(…)]` holds any other statements, and `#[attrgen(…)]` the [options](crate#options). On a
/// variant, `#[attrgen(allow = "LINT")]` silences a lint for that function alone.
///
/// ```
/// use attrgen_runtime::function::{Kind, Runtime, Slot};
///
/// #[derive(Clone, Copy, attrgen_macros::Runtime)]
/// #[defs(profile optimistic; attrs Getter { nounwind, if optimistic { nosync } })]
/// enum Rt {
///     #[function(fn thread_num(loc: ptr [readonly]) -> i32 with Getter)]
///     ThreadNum,
/// }
///
/// assert!(Rt::ThreadNum.attributes(Slot::Function, Rt::OPTIMISTIC).has(Kind::NoSync));
/// ```
#[proc_macro_derive(Runtime, attributes(attrgen, defs, function, variables))]
pub fn derive_runtime(input: TokenStream) -> TokenStream {
    finish(syn::parse(input).and_then(|input| runtime::expand(&input)))
}

/// Fails to compile unless an `extern` function has the signature that a table gives it, or a
/// `static` the type of a table's variable.
///
/// With `export`, the function is exported under that symbol, which must be the table's too. A
/// signature that contradicts a promise of the table is an error as well, unless the
/// [option](crate#options) `allow` names its lint.
///
/// ```
/// #[derive(Clone, Copy, attrgen_macros::Runtime)]
/// enum Rt {
///     #[function(fn rt_double(n: u32) -> u32)]
///     Double,
/// }
///
/// #[attrgen_macros::implements(Rt::Double, export = "rt_double")]
/// pub extern "C" fn double(n: u32) -> u32 {
///     n.wrapping_mul(2)
/// }
/// # assert_eq!(double(21), 42);
/// ```
#[proc_macro_attribute]
pub fn implements(arguments: TokenStream, function: TokenStream) -> TokenStream {
    // The function stays whatever is wrong with it, so that its callers add no errors.
    let item = function.into();
    let refuse = |error: syn::Error| {
        TokenStream::from_iter(
            [error.into_compile_error(), Clone::clone(&item)].map(TokenStream::from),
        )
    };
    implements::expand(arguments.into(), &item).map_or_else(refuse, Into::into)
}

/// What `implementations!` calls to find the marker that `#[implements]` has put beside an item.
#[doc(hidden)]
#[proc_macro]
pub fn __marker(path: TokenStream) -> TokenStream {
    finish(syn::parse(path).map(implements::marker_path))
}

/// Lets a type of your own stand in a function under [`#[implements]`](macro@implements).
///
/// | the type | stands for |
/// |---|---|
/// | a `#[repr(C)]` struct or union | A table's, if it has the same layout and the same scalars. |
/// | a `#[repr(transparent)]` struct | What its field stands for. |
/// | an enum without fields, with `#[repr(u8)]` or the like | That integer; `c_int` for `#[repr(C)]`. |
/// | an enum with fields, with `#[repr(C, u8)]` or the like | A struct of its tag and a union of its variants. |
///
/// ```
/// #[derive(Clone, Copy, attrgen_macros::Runtime)]
/// enum Rt {
///     #[function(fn rt_close(handle: u32))]
///     Close,
/// }
///
/// #[derive(attrgen_macros::AbiType)]
/// #[repr(transparent)]
/// struct Handle(std::num::NonZeroU32);
///
/// #[attrgen_macros::implements(Rt::Close)]
/// extern "C" fn close(_handle: Option<Handle>) {}
/// ```
#[proc_macro_derive(AbiType)]
pub fn derive_abi_type(input: TokenStream) -> TokenStream {
    finish(syn::parse(input).and_then(|input| abi_type::expand(&input)))
}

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
/// | | `format = "..."` | An ODS `assemblyFormat`. An enum's defaults to ``"`<` $value `>`"``. |
/// | | `custom_format`, `verify` | Adds methods to the trait `NameHooks`, which you implement. |
/// | | `implements(Trait, ...)` | Its interfaces, which you implement. Their bases come with them. |
/// | a field | `default`, `default = expression` | Makes the field optional. It is not printed when it has this value. An `Option` defaults to `None`. |
/// | | `name = "key"` | Its name in the format. Tuple fields are `_0`, `_1` and so on. |
/// | | `self_type` | The field holds the type after the attribute's colon. |
/// | a case | `keyword = "text"` | How the case is written. The default is its name in snake case. |
///
/// `#[attrgen(allow = [...], deny = [...])]` sets the levels of lints.
#[cfg(feature = "dialect")]
#[proc_macro_derive(DialectAttr, attributes(attr, attrgen))]
pub fn derive_dialect_attr(item: proc_macro::TokenStream) -> proc_macro::TokenStream {
    dialect::expand(&syn::parse_macro_input!(item)).into()
}
