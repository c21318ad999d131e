//! What LLVM's parser and verifier ask of a whole declaration.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::{pointee, strings, target_types};
use crate::ir::{
    Attribute, Attributes, Declaration, Fault, Keyword, Kind, LlvmType, Location, Operand, Rule,
    Slot, Value,
};
use crate::targets::{Arch, Target};

const fn set(kinds: &[Kind]) -> u128 {
    match kinds {
        [] => 0,
        [first, rest @ ..] => first.bit() | set(rest),
    }
}

/// A slot has at most one kind of each of these sets.
const EXCLUSIVE: &[u128] = &[
    set(&[Kind::ReadNone, Kind::ReadOnly, Kind::WriteOnly]),
    set(&[Kind::ReadNone, Kind::ReadOnly, Kind::Writable]),
    set(&[Kind::ReadOnly, Kind::InAlloca]),
    set(&[Kind::SignExt, Kind::ZeroExt]),
    set(&[Kind::StructRet, Kind::Returned]),
    set(&[Kind::ByRef, Kind::ByVal, Kind::InAlloca, Kind::Preallocated, Kind::Nest, Kind::InReg]),
    set(&[
        Kind::ByRef,
        Kind::ByVal,
        Kind::InAlloca,
        Kind::Preallocated,
        Kind::Nest,
        Kind::StructRet,
    ]),
    set(&[Kind::AlwaysInline, Kind::NoInline]),
    set(&[Kind::OptNone, Kind::OptDebug, Kind::OptSize]),
    set(&[Kind::OptNone, Kind::OptDebug, Kind::MinSize]),
    set(&[Kind::SanitizeRealtime, Kind::SanitizeRealtimeBlocking]),
];

/// At most one parameter has each of these.
const ONCE: u128 = set(&[
    Kind::Nest,
    Kind::Returned,
    Kind::StructRet,
    Kind::SwiftAsync,
    Kind::SwiftError,
    Kind::SwiftSelf,
]);

/// Words of the header that exclude each other.
const EXCLUSIVE_WORDS: &[(Keyword, Keyword)] = &[
    (Keyword::DllImport, Keyword::Hidden),
    (Keyword::DllImport, Keyword::Protected),
    (Keyword::DllImport, Keyword::DsoLocal),
    (Keyword::DllExport, Keyword::Hidden),
];

/// Calling conventions, by number, that take no `...`, no result, no `sret` and nothing on the
/// stack.
const NOT_VARIADIC: &[u32] = &[8, 9, 71, 72, 76, 77, 87, 88, 89, 90, 91, 93, 104, 105, 124];
const WITHOUT_RESULT: &[u32] = &[76, 91, 104, 105];
const WITHOUT_SRET: &[u32] = &[76, 87, 88, 89, 90, 91, 93, 104, 105];
const WITHOUT_STACK: &[u32] = &[87, 88, 89, 90, 91, 93, 104, 105];
const X86_INTERRUPT: u32 = 83;
const AMDGPU_WHOLE_WAVE: u32 = 124;
/// The address space of AMDGPU's stack.
const AMDGPU_PRIVATE_MEMORY: u32 = 5;

/// All that LLVM would refuse in a declaration whose slots `merge` has made.
pub fn verify(declaration: &Declaration) -> Vec<Fault> {
    let is_intrinsic = declaration.is_intrinsic();
    let mut verifier = Verifier { declaration, is_intrinsic, faults: Vec::new() };
    let mut on_parameters = 0;
    for (slot, attributes) in declaration.slots() {
        verifier.exclusions(slot, attributes);
        if let Some(ty) = declaration.ty(slot) {
            verifier.signature_type(slot, ty);
            attributes.iter().for_each(|attribute| verifier.operand(slot, attribute, ty));
        }
        for attribute in attributes {
            if on_parameters & ONCE & attribute.kind.bit() != 0 {
                verifier.repeated(slot, attribute);
            }
            if let Some(need) = verifier.unmet_need(slot, attribute) {
                verifier.refuse(Rule::Context, slot, attribute, format!("`{attribute}` {need}"));
            }
        }
        on_parameters |= attributes.kinds;
        if attributes.has(Kind::String) {
            strings::verify(declaration, slot, &mut verifier.faults);
        }
    }
    verifier.faults.extend(verify_header(declaration.attributes(Slot::Function)));
    verifier.faults
}

/// All that LLVM would refuse in the declaration of a variable.
pub fn verify_variable(ty: &LlvmType, header: &Attributes) -> Vec<Fault> {
    let for_intrinsics = is_for_intrinsics(ty).then(|| format!("a variable cannot hold `{ty}`"));
    let of_type = for_intrinsics
        .or_else(|| target_types::malformed(ty))
        .map(|message| Fault::at(Rule::Type, Slot::Result, message));
    of_type.into_iter().chain(verify_header(header)).collect()
}

/// What LLVM would refuse in the linkage, the visibility and the like of a function or a variable.
pub(crate) fn verify_header(header: &Attributes) -> Vec<Fault> {
    let slot = Slot::Function;
    let find =
        |keyword: Keyword| header.get(keyword.kind()).filter(|_| header.has_keyword(keyword));
    let conflict = |&(one, other): &(Keyword, Keyword)| {
        Some(Fault::between(Rule::Pair, (slot, find(one)?), (slot, find(other)?)))
    };
    let is_declared =
        header.has_keyword(Keyword::External) || header.has_keyword(Keyword::ExternWeak);
    let linkage = header.get(Kind::Linkage).filter(|_| !is_declared).map(|linkage| {
        let message =
            format!("`{linkage}` is for definitions; a declaration is `external` or `extern_weak`");
        Fault::new(Rule::Context, slot, linkage, message)
    });
    linkage.into_iter().chain(EXCLUSIVE_WORDS.iter().filter_map(conflict)).collect()
}

/// What LLVM would refuse on this target alone: `byref` to the stack, where there is to be none.
pub(crate) fn verify_on(declaration: &Declaration, target: &Target) -> Option<Fault> {
    let convention = declaration.attributes(Slot::Function).convention();
    let stack = if target.platform.arch == Arch::AmdGpu { AMDGPU_PRIVATE_MEMORY } else { 0 };
    let on_stack = |(slot, attributes): (Slot, &Attributes)| {
        let is_stack = declaration.ty(slot) == Some(&LlvmType::Pointer(stack));
        let attribute = attributes.get(Kind::ByRef).filter(|_| is_stack)?;
        let convention = Value::Convention(convention);
        let message = format!("`{convention}` does not allow `byref` in the stack's address space");
        Some(Fault::new(Rule::Context, slot, attribute, message))
    };
    WITHOUT_STACK.contains(&convention).then(|| declaration.slots().find_map(on_stack))?
}

struct Verifier<'a> {
    declaration: &'a Declaration,
    is_intrinsic: bool,
    faults: Vec<Fault>,
}

impl Verifier<'_> {
    fn refuse(&mut self, rule: Rule, slot: Slot, attribute: &Attribute, message: String) {
        self.faults.push(Fault::new(rule, slot, attribute, message));
    }

    fn conflict(&mut self, one: (Slot, &Attribute), other: (Slot, &Attribute)) {
        let fault = Fault::between(Rule::Pair, one, other);
        if self.faults.iter().all(|each| (each.slot, &each.message) != (one.0, &fault.message)) {
            self.faults.push(fault);
        }
    }

    fn exclusions(&mut self, slot: Slot, attributes: &Attributes) {
        for &kinds in EXCLUSIVE {
            if (attributes.kinds & kinds).count_ones() < 2 {
                continue;
            }
            let mut members = attributes.iter().filter(|each| kinds & each.kind.bit() != 0);
            if let Some(first) = members.next() {
                members.for_each(|later| self.conflict((slot, later), (slot, first)));
            }
        }
        if let Some(immediate) = attributes.get(Kind::ImmArg) {
            let others =
                attributes.iter().filter(|each| !matches!(each.kind, Kind::ImmArg | Kind::Range));
            others.for_each(|other| self.conflict((slot, other), (slot, immediate)));
        }
        let memory = self.declaration.attributes(Slot::Function);
        if let Some(writable) = attributes.get(Kind::Writable)
            && let Some(promise) = memory.get(Kind::Memory)
            && !memory.memory().at(Location::Arguments).writes()
        {
            self.conflict((slot, writable), (Slot::Function, promise));
        }
    }

    fn signature_type(&mut self, slot: Slot, ty: &LlvmType) {
        let is_result = slot == Slot::Result;
        let message = match ty {
            LlvmType::Void if !is_result => "a parameter cannot be `void`".into(),
            LlvmType::Label => "a function cannot take or return a `label`".into(),
            LlvmType::Metadata if is_result => "a function cannot return `metadata`".into(),
            _ if is_for_intrinsics(ty) && !self.is_intrinsic => {
                format!("only an intrinsic can take or return `{ty}`")
            }
            _ => match target_types::malformed(ty) {
                Some(message) => message,
                None => return,
            },
        };
        self.faults.push(Fault::at(Rule::Type, slot, message));
    }

    fn operand(&mut self, slot: Slot, attribute: &Attribute, ty: &LlvmType) {
        let operand = attribute.kind.row().operand;
        let has_width = match (&attribute.value, ty.scalar()) {
            (Value::Range(range), LlvmType::Integer(bits)) => range.bits == *bits,
            _ => operand != Operand::IntegerOrVector,
        };
        if !operand.suits(ty) || !has_width {
            let wanted = match operand {
                Operand::Any | Operand::NotVoid => "a value",
                Operand::Integer => "an integer",
                Operand::IntegerOrVector => "an integer of its width",
                Operand::Pointer | Operand::PointerOrVector => "a pointer",
                Operand::Floats => "a floating-point type",
            };
            let message = format!("`{attribute}` needs {wanted}, but the type is `{ty}`");
            self.refuse(Rule::Operand, slot, attribute, message);
        }
        if let Value::Type(pointee) = &attribute.value
            && let Some(message) = target_types::malformed(pointee)
        {
            self.refuse(Rule::Type, slot, attribute, message);
        } else if let Value::Type(pointee) = &attribute.value
            && let Some(need) = pointee::unmet(attribute.kind, pointee)
        {
            self.refuse(Rule::Value, slot, attribute, format!("`{attribute}` needs {need}"));
        }
    }

    fn repeated(&mut self, slot: Slot, attribute: &Attribute) {
        let first = self.declaration.slots().find(|(_, each)| each.has(attribute.kind));
        if let Some((earlier, attributes)) = first
            && let Some(other) = attributes.get(attribute.kind)
        {
            let message = format!("only one parameter may be `{}`", attribute.kind.name());
            let fault = Fault::between(Rule::Pair, (slot, attribute), (earlier, other));
            self.faults.push(Fault { message, ..fault });
        }
    }

    /// What an attribute asks of the rest of the declaration and does not get.
    fn unmet_need(&self, slot: Slot, attribute: &Attribute) -> Option<String> {
        let declaration = self.declaration;
        let (parameters, result) = (declaration.parameters(), declaration.result());
        let function = declaration.attributes(Slot::Function);
        let need = match (attribute.kind, &attribute.value) {
            (Kind::OptNone, _) if !function.has(Kind::NoInline) => "needs `noinline`",
            (Kind::JumpTable, _) if !function.has_keyword(Keyword::UnnamedAddr) => {
                "needs `unnamed_addr`"
            }
            (Kind::ImmArg, _) if !self.is_intrinsic => "is only for intrinsics",
            (Kind::StructRet, _) if *result != LlvmType::Void => {
                "needs a function without a result"
            }
            (Kind::StructRet, _) if slot > Slot::Parameter(1) => {
                "must stand on the first or the second parameter"
            }
            (Kind::InAlloca, _) if slot.position() != parameters.len() + 1 => {
                "must stand on the last parameter"
            }
            (Kind::Returned, _) if !declaration.ty(slot)?.casts_to(result) => {
                return Some(format!("needs a parameter of the result's type, `{result}`"));
            }
            (Kind::ThreadLocal | Kind::Constant, _) => "can stand only on a variable",
            (_, &Value::AllocSize(size, count)) => {
                return [size].into_iter().chain(count).find_map(|index| {
                    match parameters.get(index as usize) {
                        Some(LlvmType::Integer(_)) => None,
                        Some(ty) => {
                            Some(format!("needs an integer, but parameter {index} is `{ty}`"))
                        }
                        None => Some(format!("names parameter {index}, and there is none")),
                    }
                });
            }
            (_, Value::Convention(number)) => self.unmet_by_convention(*number)?,
            _ => return None,
        };
        Some(need.into())
    }

    fn unmet_by_convention(&self, number: u32) -> Option<&'static str> {
        let declaration = self.declaration;
        let first = declaration.parameters().first();
        let on_first = declaration.attributes(Slot::Parameter(0));
        let any_has = |kind: Kind| declaration.slots().skip(1).any(|(_, each)| each.has(kind));
        let is_stackless = WITHOUT_STACK.contains(&number);
        let needs = [
            (NOT_VARIADIC.contains(&number) && declaration.is_variadic(), "does not allow `...`"),
            (
                WITHOUT_RESULT.contains(&number) && *declaration.result() != LlvmType::Void,
                "does not allow a result",
            ),
            (WITHOUT_SRET.contains(&number) && any_has(Kind::StructRet), "does not allow `sret`"),
            (is_stackless && any_has(Kind::ByVal), "does not allow `byval`"),
            (is_stackless && any_has(Kind::InAlloca), "does not allow `inalloca`"),
            (is_stackless && any_has(Kind::Preallocated), "does not allow `preallocated`"),
            (
                number == X86_INTERRUPT && first.is_some() && !on_first.has(Kind::ByVal),
                "needs `byval` on the first parameter",
            ),
            (
                number == AMDGPU_WHOLE_WAVE
                    && (first != Some(&LlvmType::Integer(1)) || on_first.has(Kind::InReg)),
                "needs a first parameter that is `i1` and not `inreg`",
            ),
        ];
        needs.into_iter().find_map(|(is_unmet, need)| is_unmet.then_some(need))
    }
}

fn is_for_intrinsics(ty: &LlvmType) -> bool {
    match ty {
        // DirectX's handles count as tokens.
        LlvmType::Target(target) => target.name.starts_with("dx.") && target.name != "dx.Padding",
        _ => matches!(ty, LlvmType::Metadata | LlvmType::Token | LlvmType::X86Amx),
    }
}
