//! What a row asks of a Rust body, on one sort of target and under any profiles.
//!
//! `#[implements]` runs in `const`, where each step is slow. So all that can be worked out from the
//! table alone is worked out here, once, and stored as a few words.
//!
//! | record | words |
//! |---|---|
//! | contract | the entry of its symbol as in a row, [`FunctionTraits`], the convention, the number of parameters, and a slot for the result and for each parameter |
//! | slot | its type's position, its name, [`SlotTraits`], an [`Objection`] and the kind that it is about, a bit for each of the deviations that concerns it, and a number of bytes |
//! | bytes | a known number; then 0, or the position plus 1 of a type, and whether its alignment is meant and not its size |

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::case::{Case, Item};
use super::codec::Writer;
use super::format::Table;
use crate::abi::{DEVIATIONS, Partner};
use crate::ir::convention::FASTCALL;
use crate::ir::{
    Attributes, DEFAULT_LLVM, Deferred, Kind, LlvmType, Location, Signature, Size, Slot, Type,
    Value,
};
use crate::targets::Target;

/// What sends a value through memory. A Rust function has these only where rustc adds them.
const IN_MEMORY: &[Kind] =
    &[Kind::ByRef, Kind::ByVal, Kind::InAlloca, Kind::Preallocated, Kind::StructRet];
/// What sends a value to a register or a place of its own.
const ELSEWHERE: &[Kind] =
    &[Kind::AlignStack, Kind::Nest, Kind::SwiftAsync, Kind::SwiftError, Kind::SwiftSelf];
/// The registers that `fastcall` has for parameters.
const FASTCALL_REGISTERS: usize = 2;
/// The convention of a row whose profiles disagree on it. LLVM's numbers end below this.
const MIXED_CONVENTIONS: u32 = 1024;

/// The bits that describe a whole row.
pub(crate) struct FunctionTraits;

impl FunctionTraits {
    pub(crate) const VARIABLE: u32 = 1;
    pub(crate) const VARIADIC: u32 = 1 << 1;
    /// Its symbol or its types differ by profile.
    pub(crate) const MIXED: u32 = 1 << 2;
    /// Nobody has to implement it.
    pub(crate) const OPTIONAL: u32 = 1 << 3;
    pub(crate) const NO_UNWIND: u32 = 1 << 4;
    pub(crate) const WILL_RETURN: u32 = 1 << 5;
    /// On some target, its result comes through a hidden parameter.
    pub(crate) const WIDE_RESULT: u32 = 1 << 6;
    pub(crate) const THREAD_LOCAL: u32 = 1 << 7;
    pub(crate) const EVER_CONSTANT: u32 = 1 << 8;
    pub(crate) const ALWAYS_CONSTANT: u32 = 1 << 9;
}

/// The bits that describe a slot. The first is set if it holds under all combinations of profiles,
/// and each other if it holds under any.
pub(crate) struct SlotTraits;

impl SlotTraits {
    pub(crate) const ALWAYS_EXTENDED: u32 = 1;
    pub(crate) const SIGN_EXTENDED: u32 = 1 << 1;
    pub(crate) const ZERO_EXTENDED: u32 = 1 << 2;
    pub(crate) const NON_NULL: u32 = 1 << 3;
    pub(crate) const NO_UNDEF: u32 = 1 << 4;
    /// The function may not write through it.
    pub(crate) const UNWRITTEN: u32 = 1 << 5;
    pub(crate) const NO_FREE: u32 = 1 << 6;
}

/// Why no Rust function can take or give a value as the row has it.
#[derive(Clone, Copy)]
pub(crate) enum Objection {
    InMemory = 1,
    Elsewhere,
    LacksInReg,
    /// Under `fastcall`, it follows a value that some compilers let use the registers up.
    AfterWide,
}

/// The contracts of a table that is being made.
#[derive(Default)]
pub(super) struct Contracts {
    pub(super) types: Vec<Type>,
    /// The position of each of those, by the offset of its record.
    positions: BTreeMap<u32, u32>,
    /// An example of the targets of each deviation, once a row has needed them.
    targets: Vec<Target>,
}

impl Contracts {
    /// `cases` has the row under each combination of profiles that has one.
    pub(super) fn write(&mut self, later: u32, cases: &[Case<'_>], writer: &mut Writer) -> u32 {
        let first = &cases[0];
        let is_mixed =
            cases.iter().any(|case| (case.symbol, case.item) != (first.symbol, first.item));
        let cases = if is_mixed { &cases[..1] } else { cases };
        let header = Slots { cases, slot: Slot::Function };
        let convention = first.slots[0].convention();
        let convention = if header.always(|it| it.convention() == convention) {
            convention
        } else {
            MIXED_CONVENTIONS
        };
        let traits = traits(first, &header) | (u32::from(is_mixed) * FunctionTraits::MIXED);
        let mut record = alloc::vec![later, traits, convention, first.names.len() as u32];
        match first.item {
            Item::Variable(ty) => {
                let mut slot =
                    alloc::vec![self.position(ty, writer), writer.string(""), 0, 0, 0, 0];
                slot.extend(self.bytes(&header, Kind::Align, writer));
                record.push(writer.record(slot));
            }
            Item::Function(signature) => {
                let deviations = self.deviations(signature);
                for (slot, ty) in signature.types() {
                    let name =
                        first.names.get(slot.position().wrapping_sub(2)).and_then(Option::as_ref);
                    let own = Slots { cases, slot };
                    let objection = objection(signature, convention, &own)
                        .map_or([0, 0], |(why, kind)| [why as u32, kind as u32]);
                    let name = writer.string(name.map_or("", String::as_str));
                    let mut words =
                        alloc::vec![self.position(ty, writer), name, slot_traits(&header, &own)];
                    words.extend(objection);
                    words.push(
                        deviations.iter().filter(|each| each.1 == slot).map(|each| each.0).sum(),
                    );
                    words.extend(self.bytes(&own, Kind::Dereferenceable, writer));
                    record.push(writer.record(words));
                }
            }
        }
        writer.record(record)
    }

    fn position(&mut self, ty: &Type, writer: &mut Writer) -> u32 {
        *self.positions.entry(writer.value(ty)).or_insert_with(|| {
            self.types.push(ty.clone());
            self.types.len() as u32 - 1
        })
    }

    /// The bit of each of rustc's deviations that concerns a signature, and the slot where it does.
    fn deviations(&mut self, signature: &Signature) -> Vec<(u32, Slot)> {
        if signature.types().all(|(_, ty)| ty.is_basic() && !matches!(ty, Type::Callback(_))) {
            return Vec::new();
        }
        if self.targets.is_empty() {
            let examples = DEVIATIONS.iter().map(|each| Target::new(each.example, DEFAULT_LLVM));
            self.targets = examples.collect::<Result<_, _>>().expect("each example is a target");
        }
        let all = DEVIATIONS.iter().zip(&self.targets).enumerate();
        let of_rustc = all.filter(|(_, (each, _))| each.partner == Partner::Rustc);
        of_rustc
            .filter_map(|(bit, (each, target))| Some((1 << bit, each.find(signature, target)?)))
            .collect()
    }

    /// The most bytes that an attribute of this kind promises.
    fn bytes(&mut self, slots: &Slots<'_>, kind: Kind, writer: &mut Writer) -> [u32; 3] {
        let mut values: Vec<&Value> =
            slots.each().filter_map(|it| Some(it.get(kind)?.value())).collect();
        let mut words = [0; 3];
        while let Some(value) = values.pop() {
            match value {
                Value::Integer(bytes) => {
                    words[0] = words[0].max((*bytes).try_into().unwrap_or(u32::MAX))
                }
                Value::Deferred(deferred) => match &**deferred {
                    Deferred::All(inner) => values.extend(inner),
                    Deferred::Bytes(size @ (Size::Of(ty) | Size::AlignOf(ty))) => {
                        (words[1], words[2]) = (
                            self.position(ty, writer) + 1,
                            matches!(size, Size::AlignOf(_)).into(),
                        );
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        words
    }
}

/// One slot under each combination of profiles.
struct Slots<'a> {
    cases: &'a [Case<'a>],
    slot: Slot,
}

impl Slots<'_> {
    fn each(&self) -> impl Iterator<Item = &Attributes> {
        self.cases.iter().map(|case| &case.slots[self.slot.position()])
    }

    fn ever(&self, kind: Kind) -> bool {
        self.each().any(|attributes| attributes.has(kind))
    }

    fn always(&self, test: impl Fn(&Attributes) -> bool) -> bool {
        self.each().all(test)
    }
}

fn bits(traits: &[(bool, u32)]) -> u32 {
    traits.iter().filter(|each| each.0).map(|each| each.1).sum()
}

fn traits(case: &Case<'_>, header: &Slots<'_>) -> u32 {
    let is_thread_local = header.ever(Kind::ThreadLocal);
    let of_item = match case.item {
        Item::Variable(_) => FunctionTraits::VARIABLE,
        Item::Function(Signature { result, is_variadic, .. }) => {
            let is_plain = matches!(
                result,
                Type::Void
                    | Type::F32
                    | Type::F64
                    | Type::I64
                    | Type::U64
                    | Type::Llvm(LlvmType::Integer(64))
            );
            bits(&[
                (*is_variadic, FunctionTraits::VARIADIC),
                (!is_plain && !is_narrow(result), FunctionTraits::WIDE_RESULT),
            ])
        }
    };
    of_item
        | bits(&[
            (
                case.is_extern || is_thread_local || case.symbol.starts_with("llvm."),
                FunctionTraits::OPTIONAL,
            ),
            (header.ever(Kind::NoUnwind), FunctionTraits::NO_UNWIND),
            (header.ever(Kind::WillReturn), FunctionTraits::WILL_RETURN),
            (is_thread_local, FunctionTraits::THREAD_LOCAL),
            (header.ever(Kind::Constant), FunctionTraits::EVER_CONSTANT),
            (header.always(|it| it.has(Kind::Constant)), FunctionTraits::ALWAYS_CONSTANT),
        ])
}

fn slot_traits(header: &Slots<'_>, own: &Slots<'_>) -> u32 {
    let may_write = header.always(|it| it.memory().at(Location::Arguments).writes());
    bits(&[
        (
            own.always(|it| it.has(Kind::SignExt) || it.has(Kind::ZeroExt)),
            SlotTraits::ALWAYS_EXTENDED,
        ),
        (own.ever(Kind::SignExt), SlotTraits::SIGN_EXTENDED),
        (own.ever(Kind::ZeroExt), SlotTraits::ZERO_EXTENDED),
        (own.ever(Kind::NonNull) || own.ever(Kind::Dereferenceable), SlotTraits::NON_NULL),
        (own.ever(Kind::NoUndef) || own.ever(Kind::Dereferenceable), SlotTraits::NO_UNDEF),
        (own.ever(Kind::ReadOnly) || own.ever(Kind::ReadNone) || !may_write, SlotTraits::UNWRITTEN),
        (own.ever(Kind::NoFree) || header.ever(Kind::NoFree), SlotTraits::NO_FREE),
    ])
}

fn objection(signature: &Signature, convention: u32, own: &Slots<'_>) -> Option<(Objection, Kind)> {
    let first_of = |kinds: &[Kind]| kinds.iter().copied().find(|&kind| own.ever(kind));
    let in_memory = first_of(IN_MEMORY).map(|kind| (Objection::InMemory, kind));
    in_memory.or(first_of(ELSEWHERE).map(|kind| (Objection::Elsewhere, kind))).or_else(|| {
        let objection =
            match takes_fastcall_register(signature, own.slot).filter(|_| convention == FASTCALL) {
                None if convention == FASTCALL => Objection::AfterWide,
                Some(true) if !own.always(|it| it.has(Kind::InReg)) => Objection::LacksInReg,
                None | Some(false) if own.ever(Kind::InReg) => Objection::Elsewhere,
                _ => return None,
            };
        Some((objection, Kind::InReg))
    })
}

/// `None` after a value that some compilers let use the registers up.
fn takes_fastcall_register(signature: &Signature, slot: Slot) -> Option<bool> {
    let Slot::Parameter(index) = slot else { return Some(false) };
    let earlier =
        signature.parameters[..index].iter().filter(|ty| !matches!(ty, Type::F32 | Type::F64));
    let earlier: Vec<&Type> = earlier.take(FASTCALL_REGISTERS).collect();
    match is_narrow(&signature.parameters[index]) {
        true => {
            earlier.iter().all(|ty| is_narrow(ty)).then_some(earlier.len() < FASTCALL_REGISTERS)
        }
        false => Some(false),
    }
}

/// Whether it is a pointer or an integer that fills one register of 32-bit x86.
fn is_narrow(ty: &Type) -> bool {
    match ty {
        Type::Ptr | Type::Callback(_) | Type::CChar | Type::Llvm(LlvmType::Integer(..=32)) => true,
        Type::I64 | Type::U64 | Type::I128 | Type::U128 => false,
        _ => ty.is_signed().is_some(),
    }
}

/// A contract in a table.
#[derive(Clone, Copy)]
pub(crate) struct Contract {
    pub(super) table: &'static Table,
    pub(super) index: usize,
    pub(super) at: u32,
}

/// One slot of a contract. Its type is given by its position.
#[derive(Clone, Copy)]
pub(crate) struct SlotContract {
    table: &'static Table,
    at: u32,
}

impl Contract {
    pub(crate) const fn symbol(self) -> &'static str {
        self.table.symbol(self.index, self.table.word(self.at))
    }

    pub(crate) const fn traits(self) -> u32 {
        self.table.word(self.at + 1)
    }

    pub(crate) const fn convention(self) -> u32 {
        self.table.word(self.at + 2)
    }

    pub(crate) const fn parameter_count(self) -> usize {
        self.table.word(self.at + 3) as usize
    }

    /// The result or a variable's type is at 0, and the parameters follow.
    pub(crate) const fn slot(self, position: usize) -> SlotContract {
        SlotContract { table: self.table, at: self.table.word(self.at + 4 + position as u32) }
    }
}

impl SlotContract {
    pub(crate) const fn ty(self) -> usize {
        self.table.word(self.at) as usize
    }

    /// It is empty if there is none.
    pub(crate) const fn name(self) -> &'static str {
        self.table.string(self.table.word(self.at + 1))
    }

    pub(crate) const fn traits(self) -> u32 {
        self.table.word(self.at + 2)
    }

    pub(crate) const fn objection(self) -> Option<(Objection, Kind)> {
        use Objection::{AfterWide, Elsewhere, InMemory, LacksInReg};

        match self.table.word(self.at + 3) as usize {
            0 => None,
            number => {
                let kind = Kind::ALL[self.table.word(self.at + 4) as usize];
                Some(([InMemory, Elsewhere, LacksInReg, AfterWide][number - 1], kind))
            }
        }
    }

    pub(crate) const fn deviations(self) -> u32 {
        self.table.word(self.at + 5)
    }

    /// The known bytes of its `dereferenceable`, or of a variable's `align`.
    pub(crate) const fn bytes(self) -> usize {
        self.table.word(self.at + 6) as usize
    }

    /// The position of a type whose size gives the number of bytes, and whether its alignment does
    /// instead.
    pub(crate) const fn measured(self) -> Option<(usize, bool)> {
        match self.table.word(self.at + 7) as usize {
            0 => None,
            number => Some((number - 1, self.table.word(self.at + 8) != 0)),
        }
    }
}
