//! A variable as LLVM sees it.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::declaration::Symbol;
use super::rules::{self, Fault, Rule};
use super::{Attribute, Attributes, Declaration, Error, Kind, LlvmType, Slot, Target, Type, Value};

/// LLVM has no attribute for this word, so it is kept as a private one. Its value is the model.
pub const THREAD_LOCAL: &str = "\0thread_local";
/// Likewise, without a value.
pub const CONSTANT: &str = "\0constant";

/// The kinds that stand before a variable's `thread_local`, after it, and after its type.
pub const VARIABLE_KINDS: [&[Kind]; 3] = [
    &[Kind::Linkage, Kind::DsoLocal, Kind::Visibility, Kind::DllStorage],
    &[Kind::UnnamedAddr, Kind::AddrSpace],
    &[Kind::Section, Kind::Align],
];

/// The declaration of a global variable of LLVM IR. `Display` gives its line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Global(
    /// A function's header follows the same rules, so this is one that returns the variable's type.
    pub(super) Declaration,
);

impl Global {
    /// The variable's name in the module.
    pub fn symbol(&self) -> &str {
        self.0.symbol()
    }

    /// The type of its value in memory, where a `bool` is an `i8`.
    pub fn ty(&self) -> &LlvmType {
        self.0.result()
    }

    /// Whether each thread has its own.
    pub fn is_thread_local(&self) -> bool {
        self.header().string(THREAD_LOCAL).is_some()
    }

    /// Whether its value never changes.
    pub fn is_constant(&self) -> bool {
        self.header().string(CONSTANT).is_some()
    }

    /// Its linkage, its visibility, its `align` or the like.
    pub fn get(&self, kind: Kind) -> Option<&Attribute> {
        self.header().get(kind).filter(|_| kind != Kind::String)
    }

    #[doc(hidden)]
    pub fn header(&self) -> &Attributes {
        self.0.attributes(Slot::Function)
    }

    #[doc(hidden)]
    pub fn new(symbol: &str, ty: LlvmType, header: Attributes) -> Self {
        let mut declaration = Declaration::new(symbol, Vec::new(), ty, false);
        declaration.slots[Slot::Function.position()] = header;
        Self(declaration)
    }

    /// A checked definition on a target. Without an `align` of its own, it gets that of its C type.
    #[doc(hidden)]
    pub fn on_target(
        symbol: &str,
        ty: &Type,
        header: &Attributes,
        target: &Target,
    ) -> Result<Self, Fault> {
        let mut faults = Vec::new();
        let model = super::abi::DataModel::of(target);
        let mut header = super::Deferred::complete(Slot::Function, header, &model, &mut faults);
        faults.into_iter().next().map_or(Ok(()), Err)?;
        if let (Ok(layout), false) = (ty.layout(target), header.has(Kind::Align)) {
            header.set(Attribute { kind: Kind::Align, value: Value::Integer(layout.align) });
        }
        match if *ty == Type::Bool { &Type::U8 } else { ty }.llvm_type(target) {
            Ok(ty) => Ok(Self::new(symbol, ty, header)),
            Err(error) => Err(Fault::at(Rule::Lowering, Slot::Result, format!("{error}"))),
        }
    }

    /// Holds a module's variable against this one of a table. A declaration comes back with what
    /// the table adds to it, and a definition as it is.
    #[doc(hidden)]
    pub fn appended_to(
        &self,
        existing: &Self,
        is_definition: bool,
        target: &Target,
    ) -> Result<Self, Error> {
        if let Some(reason) = self.difference(existing, is_definition, target) {
            return Err(self.0.invalid(Slot::Function, reason));
        }
        let mut result = existing.clone();
        if !is_definition {
            let mut added = Self::new(self.symbol(), existing.ty().clone(), self.header().clone());
            // Any model reaches the variable, so the module keeps its own.
            if let Some(model) = existing.header().find((Kind::String, THREAD_LOCAL)) {
                added.0.slots[Slot::Function.position()].set(model.clone());
            }
            rules::append(&mut result.0, &added.0, &[])?;
        }
        Ok(result)
    }

    /// Why code that follows the table would not reach the module's variable.
    fn difference(&self, found: &Self, is_definition: bool, target: &Target) -> Option<String> {
        let number = |global: &Self, kind: Kind| match global.get(kind).map(Attribute::value) {
            Some(&Value::Integer(number)) => number,
            _ => 0,
        };
        let size = |ty: &LlvmType| {
            let pointer = u64::from(target.pointer_bits() / 8);
            Some(ty.layout_on(pointer, target.platform.widest_align()?)?.0)
        };
        // Compilers give a definition the type of its initialiser, which may be plain bytes.
        let is_grouped = |ty: &LlvmType| {
            matches!(ty, LlvmType::Array(..) | LlvmType::Struct(_) | LlvmType::PackedStruct(_))
        };
        let (own, other) = (self.ty(), found.ty());
        let is_as_large = size(own).is_some() && size(own) == size(other);
        let [space, other_space] = [self, found].map(|each| number(each, Kind::AddrSpace));
        let [align, other_align] = [self, found].map(|each| number(each, Kind::Align));
        Some(if own != other && !(is_as_large && (is_grouped(own) || is_grouped(other))) {
            format!("the module has the type `{other}`, but the table has `{own}`")
        } else if self.is_thread_local() != found.is_thread_local() {
            let side = if self.is_thread_local() { "table" } else { "module" };
            format!("it is `thread_local` only in the {side}")
        } else if space != other_space {
            format!("the module has `addrspace({other_space})`, but the table `addrspace({space})`")
        } else if found.is_constant() && !self.is_constant() {
            "it is `constant` in the module, but the table lets it change".into()
        } else if is_definition && (1..align).contains(&other_align) {
            format!("it is defined with `align {other_align}`, but the table has `align {align}`")
        } else {
            return None;
        })
    }

    /// The words between `=` and the type.
    #[doc(hidden)]
    pub fn head(&self) -> String {
        let words = |kinds: &[Kind]| -> String {
            let found = kinds.iter().filter_map(|&kind| self.get(kind));
            found.map(|attribute| format!("{attribute} ")).collect()
        };
        let model = self.header().find((Kind::String, THREAD_LOCAL));
        format!(
            "{}{}{}{}{}",
            if self.header().has(Kind::Linkage) { "" } else { "external " },
            words(VARIABLE_KINDS[0]),
            model.map(|model| format!("{model} ")).unwrap_or_default(),
            words(VARIABLE_KINDS[1]),
            if self.is_constant() { "constant" } else { "global" },
        )
    }
}

impl fmt::Display for Global {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{} = {} {}", Symbol(self.symbol()), self.head(), self.ty())?;
        let mut last = VARIABLE_KINDS[2].iter().filter_map(|&kind| self.get(kind));
        last.try_for_each(|attribute| write!(f, ", {attribute}"))
    }
}
