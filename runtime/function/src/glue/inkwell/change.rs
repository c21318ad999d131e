//! What a function in a module must get in order to agree with its row.

use alloc::format;
use alloc::string::String;

use crate::declare::Calls;
use crate::glue::callee::Wanted;
use crate::ir::{Attribute, Attributes, Declaration, Error, Keyword, Kind, Role, Slot, Value};
use crate::rules;

pub(super) struct Change {
    /// The whole header, and the attributes that are new or have a new value.
    pub(super) added: Declaration,
    /// Whether the function has all of `added` already. `dso_local` is not compared, since the C
    /// API cannot read it.
    pub(super) is_present: bool,
    /// What the function will be.
    pub(super) result: Declaration,
}

/// What a table says about `dso_local`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Locality {
    Any,
    Local,
    Preemptable,
}

impl Locality {
    pub(super) fn of(header: &Attributes) -> Self {
        match header.get(Kind::DsoLocal).map(Attribute::value) {
            None => Self::Any,
            Some(Value::Keyword(Keyword::DsoLocal)) => Self::Local,
            Some(_) => Self::Preemptable,
        }
    }
}

impl Change {
    /// For a function that the module lacks.
    pub(super) fn new(wanted: &Wanted<'_>) -> Result<Self, Error> {
        Self::between(&wanted.declaration.bare(), wanted.declaration.clone())
    }

    /// For a declaration in the module, which was read without its `dso_local`. `print` gives the
    /// function itself, at the cost of a walk over its whole module.
    pub(super) fn of(
        mut found: Declaration,
        wanted: &Wanted<'_>,
        calls: Calls,
        print: &dyn Fn() -> String,
    ) -> Result<Self, Error> {
        let header = wanted.declaration.attributes(Slot::Function);
        let excludes_local = header.has_keyword(Keyword::DsoPreemptable)
            || (header.has_keyword(Keyword::DllImport)
                && !found.attributes(Slot::Function).has(Kind::DllStorage));
        if excludes_local && print().split('@').next().is_some_and(|it| it.contains(" dso_local "))
        {
            let local = Attribute::new(Kind::DsoLocal, Value::Keyword(Keyword::DsoLocal));
            found.attributes_mut(Slot::Function).set(local);
        }
        let merged = wanted.appended_to(&found, calls)?;
        // Reading has upgraded the spellings of an older LLVM.
        rules::weaken(&mut found, wanted.target.llvm()).map_err(|it| it.into_error(&merged))?;
        Self::between(&found, merged)
    }

    fn between(old: &Declaration, new: Declaration) -> Result<Self, Error> {
        // Under an intrinsic's name, LLVM's parser would put in attributes of its own.
        let (parameters, result) = (new.parameters().to_vec(), new.result().clone());
        let mut added = Declaration::new("f", parameters, result, new.is_variadic());
        let mut is_present = true;
        for (slot, attributes) in new.slots() {
            for attribute in attributes.iter().filter(|each| !is_default(each)) {
                if matches!(attribute.kind, Kind::AddrSpace | Kind::Partition | Kind::PrefAlign) {
                    let reason = format!("LLVM's C API cannot set `{attribute}`");
                    return Err(Error::invalid(new.symbol(), slot, reason));
                }
                let is_new = old.attributes(slot).find(attribute.key()) != Some(attribute);
                is_present &= !is_new || attribute.kind == Kind::DsoLocal;
                // Setting the others again would turn `byval(%name)` into `byval({ … })`.
                if is_new || is_header(slot, attribute.kind) {
                    added.attributes_mut(slot).set(attribute.clone());
                }
            }
        }
        Ok(Self { added, is_present, result: new })
    }
}

/// Whether a function's linkage says that its body is in this module, or is still to come.
pub(super) fn needs_body(function: &Declaration) -> bool {
    let header = function.attributes(Slot::Function);
    header.has(Kind::Linkage)
        && !header.has_keyword(Keyword::External)
        && !header.has_keyword(Keyword::ExternWeak)
}

fn is_header(slot: Slot, kind: Kind) -> bool {
    kind.row().role == Role::Header || (slot, kind) == (Slot::Function, Kind::Align)
}

/// Whether it says what LLVM assumes, and so never prints.
fn is_default(attribute: &Attribute) -> bool {
    match attribute.value {
        Value::Keyword(Keyword::External | Keyword::Default | Keyword::DsoPreemptable) => true,
        Value::Convention(0) => true,
        Value::Integer(0) => attribute.kind == Kind::AddrSpace,
        _ => false,
    }
}
