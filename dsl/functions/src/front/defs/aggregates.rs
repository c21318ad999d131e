//! Lowers a struct or a union, and refuses one that C could not lay out.

use attrgen_runtime_function::__compiler::DEFAULT_LLVM;
use attrgen_runtime_function::{Aggregate, Target, Type};
use attrgen_rust::names;
use attrgen_tablegen::diagnostic::catalog::types as code;
use attrgen_tablegen::eval::declared::{self, Item, Name};
use attrgen_tablegen::source::Span;
use rustc_hash::FxHashMap;

use super::tokens::spelt;
use super::{Lowering, duplicate};
use crate::model::types as model;

/// The largest object that C allows where pointers have 32 bits.
const MOST_BYTES: u64 = i32::MAX as u64;
/// No target has wider scalars.
const WIDEST_TARGET: &str = "x86_64-unknown-linux-gnu";

/// What stands after `with`.
#[derive(Default)]
struct LayoutOptions {
    is_packed: bool,
    align: Option<u64>,
}

impl Lowering<'_> {
    /// After a mistake the model still gets the aggregate, so that a macro's stub can declare it.
    pub(super) fn aggregate(&mut self, aggregate: &declared::Aggregate) -> Option<Type> {
        let (name, errors) = (&aggregate.name, self.diagnostics.error_count());
        self.require_word(name);
        let mut options = LayoutOptions::default();
        aggregate.with.iter().for_each(|item| self.layout_option(item, name, &mut options));
        let mut builder =
            if aggregate.is_union { Aggregate::new_union } else { Aggregate::new_struct }(
                &name.value,
            );
        builder = if options.is_packed { builder.packed() } else { builder };
        builder = options.align.into_iter().fold(builder, |builder, bytes| builder.align(bytes));

        if aggregate.fields.is_empty() {
            let message = format!("`{}` has no fields, which C does not allow", name.value);
            self.diagnostics.error(code::INVALID_LAYOUT, name.span, message);
        }
        let (mut fields, mut is_whole) = (Vec::new(), true);
        let mut seen: FxHashMap<&str, Span> = FxHashMap::default();
        for field in &aggregate.fields {
            self.require_word(&field.name);
            let ty = self.field_type(&field.ty);
            if let Some(&first) = seen.get(&*field.name.value) {
                duplicate(self.diagnostics, "field", &field.name, first);
                continue;
            }
            seen.insert(&field.name.value, field.name.span);
            is_whole &= ty.is_some();
            builder = builder.field(&field.name.value, ty.unwrap_or(Type::Ptr));

            let docs = field.docs.clone();
            fields.push(model::Field { name: field.name.clone(), docs });
        }
        let definition = builder.unchecked();
        let ty = Type::Aggregate(definition.clone());

        let docs = aggregate.docs.clone();
        self.tables.aggregates.push(model::Aggregate {
            name: name.clone(),
            docs,
            definition,
            fields,
        });
        let is_whole = is_whole && errors == self.diagnostics.error_count();
        if is_whole { self.within_limits(ty, name.span) } else { None }
    }

    /// A computed name may hold anything, but it goes into Rust, C and the table.
    fn require_word(&mut self, name: &Name) {
        if names::word(&name.value) != name.value {
            let message = format!("`{}` is no identifier", name.value.escape_debug());
            self.diagnostics.error(code::INVALID_LAYOUT, name.span, message);
        }
    }

    fn layout_option(&mut self, item: &Item, of: &Name, options: &mut LayoutOptions) {
        const OPTIONS: &str = "a struct or a union takes only `packed` and `align N`";
        let (span, message) = match item {
            Item::Word { span, name, arguments } => match (&*name.value, arguments) {
                ("packed", None) => return options.is_packed = true,
                ("align", Some(tokens)) => match spelt(tokens).parse::<u64>() {
                    Ok(bytes) => match Aggregate::unfit_align(bytes) {
                        None => return options.align = options.align.max(Some(bytes)),
                        Some(why) => (*span, why),
                    },
                    Err(_) => (
                        *span,
                        format!(
                            "an alignment is a power of two up to 2^28, not `{}`",
                            spelt(tokens)
                        ),
                    ),
                },

                _ => (*span, OPTIONS.to_owned()),
            },
            Item::Text { span, .. } => (*span, OPTIONS.to_owned()),
            Item::If { .. } => {
                (of.span, "a layout cannot depend on a profile or a target".to_owned())
            }
        };
        self.diagnostics.error(code::INVALID_LAYOUT, span, message);
    }

    pub(super) fn fits_every_target(&mut self, ty: Type, span: Span) -> Option<Type> {
        let layout = Target::new(WIDEST_TARGET, DEFAULT_LLVM).and_then(|target| ty.layout(&target));
        if layout.is_ok_and(|layout| layout.size <= MOST_BYTES) {
            return Some(ty);
        }
        let message = format!("`{ty}` has 2 GiB or more, which not every target can hold");
        self.diagnostics.error(code::INVALID_LAYOUT, span, message);
        None
    }
}
