//! Whether two declarations that spell their types differently pass each value in the same place.
//!
//! Front ends agree on the registers, and not on the LLVM types that lead there: for one struct,
//! clang has `ptr, i64` and rustc `{ i64, i64 }`. So both are taken apart into what each register
//! or word of the stack carries, and those are compared.

use alloc::vec::Vec;

use super::layout::Placement;
use super::promises;
use crate::ir::{
    Attribute, Attributes, Buffer, Declaration, Kind, LlvmType, Passing, Piece, Slot, Value,
};
use crate::targets::{Arch, Target};

/// A larger value is compared by its spelling alone.
const MOST_CELLS: usize = 1 << 16;
/// How many integer registers carry arguments on AArch64. As many vector registers do.
const AARCH64_REGISTERS: usize = 8;

/// How many integer registers carry arguments under System V.
const X86_64_REGISTERS: usize = 6;

/// Whether the fields of one of LLVM's structs must lie where C has them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Offsets {
    /// They must, because the struct is loaded from the value's bytes.
    Kept,
    /// They need not, because a front end has put each field there by itself.
    Free,
}

/// What one register or one word of the stack carries.
struct Cell {
    /// The type of a float or a vector, and `None` for an integer or a pointer.
    float: Option<LlvmType>,
    offset: u64,
    bytes: u64,
}

/// The table's declaration with the types of `found`, if each value travels alike in the two. The
/// attributes move with their values, and the promises stay true.
pub(crate) fn regrouped(
    table: &Declaration,
    found: &Declaration,
    target: &Target,
    offsets: Offsets,
) -> Option<Declaration> {
    let mut regrouping = Regrouping {
        table,
        found,
        target,
        offsets,
        new: found.bare(),
        next: 0,
        hides_pointer: false,
    };
    let sources =
        Slot::all(usize::MAX).skip(1).map_while(|slot| Some((slot, table.passing(slot)?)));
    let lowering = sources.map(|(slot, passing)| regrouping.value(slot, passing));
    let lowering = lowering.collect::<Option<Vec<Passing>>>()?;
    let Regrouping { mut new, next, hides_pointer, .. } = regrouping;
    if next != found.parameters().len() || table.is_variadic() != found.is_variadic() {
        return None;
    }
    let mut function = table.attributes(Slot::Function).clone();
    if hides_pointer {
        promises::widen(&mut function);
    }
    promises::renumber(&mut function, &|index| {
        table.ty(Slot::Parameter(index))?;
        match lowering[table.source_slot(Slot::Parameter(index)).position() - 1] {
            Passing::Direct(Slot::Parameter(index)) => Some(index),
            _ => None,
        }
    });
    new.lowering = lowering;
    promises::follow(function, &mut new);
    Some(new)
}

struct Regrouping<'a> {
    table: &'a Declaration,
    found: &'a Declaration,
    target: &'a Target,
    offsets: Offsets,
    /// The types of `found`, and the attributes so far.
    new: Declaration,
    /// The first parameter of `found` that carries no value yet.
    next: usize,
    /// Whether a parameter that is a pointer in the table is no pointer in `found`.
    hides_pointer: bool,
}

impl Regrouping<'_> {
    /// How `found` passes a value, given the table's `passing` of it.
    fn value(&mut self, source: Slot, passing: Passing) -> Option<Passing> {
        let table = self.table;
        let (buffer, parts) = match passing {
            Passing::Direct(own) if !table.ty(own)?.is_aggregate() => {
                return self.same(own).map(Passing::Direct);
            }
            Passing::Direct(own) => (self.buffer(table.ty(own)?)?, alloc::vec![(0, own)]),
            Passing::Memory(buffer, index)
                if self.copied(table, Slot::Parameter(index)).is_none() =>
            {
                self.same(Slot::Parameter(index))?;
                return Some(Passing::Memory(buffer, self.next - 1));
            }
            Passing::Memory(buffer, index) => (buffer, alloc::vec![(0, Slot::Parameter(index))]),
            Passing::Pieces(buffer, pieces) if source == Slot::Result => {
                return self.result(buffer, &pieces);
            }
            Passing::Pieces(buffer, pieces) => {
                (buffer, pieces.iter().map(|it| (it.offset, it.slot)).collect())
            }
        };
        if source == Slot::Result {
            let whole = Piece { offset: 0, ty: table.result().clone(), slot: source };
            return self.result(buffer, &[whole]);
        }
        self.parameter(buffer, &parts)
    }

    /// Takes a value that has the same type on both sides, with its attributes.
    fn same(&mut self, own: Slot) -> Option<Slot> {
        let slot = if own == Slot::Result { own } else { Slot::Parameter(self.next) };
        (self.found.ty(slot)? == self.table.ty(own)?).then_some(())?;
        self.next += usize::from(own != Slot::Result);
        *self.new.attributes_mut(slot) = self.table.attributes(own).clone();
        Some(slot)
    }

    fn result(&mut self, buffer: Buffer, pieces: &[Piece]) -> Option<Passing> {
        let (slot, ty) = (Slot::Result, self.found.result());
        let (mut wanted, mut given) = (Vec::new(), Vec::new());
        for piece in pieces {
            self.cut(&piece.ty, piece.offset, slot, &mut wanted)?;
        }
        self.cut(ty, 0, slot, &mut given)?;
        self.agree(&wanted, &given, buffer.size).then_some(())?;
        Some(self.in_pieces(buffer, alloc::vec![Piece { offset: 0, ty: ty.clone(), slot }]))
    }

    /// `parts` are the table's parameters for one value, each after its offset.
    fn parameter(&mut self, buffer: Buffer, parts: &[(u64, Slot)]) -> Option<Passing> {
        let (table, found, first) = (self.table, self.found, Slot::Parameter(self.next));
        let (mut wanted, mut given, mut pieces) = (Vec::new(), Vec::new(), Vec::new());
        for &(offset, slot) in parts {
            self.cut_parameter(table, slot, offset, &mut wanted)?;
        }
        while let Some(&Cell { offset, .. }) = wanted.get(given.len()) {
            let slot = Slot::Parameter(self.next);
            self.cut_parameter(found, slot, offset, &mut given)?;
            pieces.push(Piece { offset, ty: found.ty(slot)?.clone(), slot });
            // These have just been found to lead to the same place as the table's.
            let is_copied = self.copied(found, slot).is_some();
            *self.new.attributes_mut(slot) = found.attributes(slot).only(&|kind| match kind {
                Kind::Align | Kind::ByVal => is_copied,
                Kind::InReg => self.target.platform.arch == Arch::PowerPc64,
                _ => matches!(kind, Kind::AlignStack | Kind::NoExt),
            });
            self.next += 1;
        }
        let own = parts.first()?.1;
        let (one, other) = (self.start(table, own, &wanted), self.start(found, first, &given));
        let is_aligned_anyway =
            self.target.platform.arch == Arch::Arm && is_at_even_word(table, own);
        let starts_alike = one == other || (is_aligned_anyway && one.1 == other.1);

        (starts_alike && self.agree(&wanted, &given, buffer.size)).then_some(())?;
        let is_pointer = |declaration: &Declaration, slot: Slot| {
            matches!(declaration.ty(slot), Some(LlvmType::Pointer(_)))
                && self.copied(declaration, slot).is_none()
        };
        self.hides_pointer |= parts.iter().any(|&(offset, own)| {
            is_pointer(table, own)
                && !pieces.iter().any(|it| it.offset == offset && is_pointer(found, it.slot))
        });
        Some(match (first, self.copied(found, first)) {
            (Slot::Parameter(index), Some(_)) => Passing::Memory(buffer, index),
            _ => self.in_pieces(buffer, pieces),
        })
    }

    fn in_pieces(&self, mut buffer: Buffer, pieces: Vec<Piece>) -> Passing {
        let ends = pieces.iter().filter_map(|piece| Some(piece.offset + self.layout(&piece.ty)?.0));
        buffer.buffer_size = ends.fold(buffer.size, u64::max);
        Passing::Pieces(buffer, pieces)
    }

    fn agree(&self, wanted: &[Cell], given: &[Cell], size: u64) -> bool {
        let platform = self.target.platform;
        // On x86-64, a value of up to 8 bytes fills the low end of a vector register, whatever its
        // type.
        let is_untyped = |cell: &Cell| platform.arch == Arch::X86_64 && cell.bytes <= 8;
        let is_vector = |cell: &Cell| matches!(cell.float, Some(LlvmType::Vector(..)));
        let alike = |(wanted, given): (&Cell, &Cell)| {
            let is_of_the_class = wanted.float == given.float
                || (wanted.float.is_some()
                    && given.float.is_some()
                    && ((is_untyped(wanted) && is_untyped(given))
                        || (is_vector(wanted) && is_vector(given))));
            let is_wide_enough = match platform.is_big_endian {
                true => given.bytes == wanted.bytes,
                false => given.bytes >= wanted.bytes.min(size.saturating_sub(wanted.offset)),
            };
            is_of_the_class
                && is_wide_enough
                && (self.offsets == Offsets::Free || wanted.offset == given.offset)
        };
        wanted.len() == given.len() && wanted.iter().zip(given).all(alike)
    }

    /// What decides where a value starts: its alignment, and whether LLVM keeps it together.
    fn start(&self, declaration: &Declaration, first: Slot, cells: &[Cell]) -> (u64, bool) {
        let (attributes, arch) = (declaration.attributes(first), self.target.platform.arch);
        let (Some(ty), false) = (declaration.ty(first), matches!(arch, Arch::X86 | Arch::X86_64))
        else {
            return (0, false);
        };
        let has_floats = cells.iter().any(|cell| cell.float.is_some());
        let is_in_registers = arch == Arch::AArch64 && self.fits_aarch64_registers();
        let stated = attributes.integer(if attributes.has(Kind::ByVal) {
            Kind::Align
        } else {
            Kind::AlignStack
        });

        let align = match is_in_registers && has_floats {
            true => 0,
            false => stated.or(self.layout(ty).map(|(_, align)| align)).unwrap_or(0),
        };
        let is_block = match arch {
            Arch::AArch64 => !is_in_registers && matches!(ty, LlvmType::Array(..)),
            Arch::Arm => has_floats && ty.is_aggregate(),
            Arch::PowerPc64 => has_floats && matches!(ty, LlvmType::Array(..)),
            _ => false,
        };
        (align.max(self.word()), is_block && cells.len() > 1)
    }

    /// Whether no argument reaches the stack, even if each pair of registers starts with a gap.
    fn fits_aarch64_registers(&self) -> bool {
        let (mut cells, mut gaps) = (Vec::new(), 0);
        for (slot, _) in self.table.slots().skip(2) {
            gaps += usize::from(self.table.ty(slot) == Some(&LlvmType::Integer(128)));
            if cells.len() > 2 * AARCH64_REGISTERS
                || self.cut_parameter(self.table, slot, 0, &mut cells).is_none()
            {
                return false;
            }
        }
        let floats = cells.iter().filter(|cell| cell.float.is_some()).count();
        floats <= AARCH64_REGISTERS && cells.len() - floats + gaps <= AARCH64_REGISTERS
    }

    /// The type of a `byval` copy, where that travels as its words would.
    fn copied<'d>(&self, declaration: &'d Declaration, slot: Slot) -> Option<&'d LlvmType> {
        let attributes = declaration.attributes(slot);
        let Value::Type(ty) = attributes.get(Kind::ByVal).map(Attribute::value)? else {
            return None;
        };
        let is_as_words = match self.target.platform.arch {
            Arch::X86 | Arch::Arm | Arch::PowerPc64 => true,
            // Once no register is left, clang passes such a struct as an integer, and rustc as a
            // copy.
            Arch::X86_64 => {
                let (size, align) = self.layout(ty)?;
                size.max(attributes.integer(Kind::Align).unwrap_or(align)) <= self.word()
                    && has_no_x86_64_register(declaration, slot)
            }
            _ => false,
        };
        is_as_words.then_some(ty)
    }

    fn cut_parameter(
        &self,
        declaration: &Declaration,
        slot: Slot,
        offset: u64,
        into: &mut Vec<Cell>,
    ) -> Option<()> {
        match self.copied(declaration, slot) {
            Some(ty) => self.words(self.layout(ty)?.0, offset, into),
            None => self.cut(declaration.ty(slot)?, offset, slot, into),
        }
    }

    /// Adds the cells of a value that lies at an offset.
    fn cut(&self, ty: &LlvmType, offset: u64, slot: Slot, into: &mut Vec<Cell>) -> Option<()> {
        let (size, _) = self.layout(ty)?;
        match ty {
            LlvmType::Array(length, element) => {
                let step = self.layout(element)?.0;
                (step > 0 && *length <= MOST_CELLS as u64).then_some(())?;
                (0..*length)
                    .try_for_each(|index| self.cut(element, offset + index * step, slot, into))
            }
            LlvmType::Struct(fields) | LlvmType::PackedStruct(fields) => {
                let mut placement = Placement::new(false, matches!(ty, LlvmType::PackedStruct(_)));
                fields.iter().try_for_each(|field| {
                    let (size, align) = self.layout(field)?;
                    self.cut(field, offset + placement.place(size, align, 1), slot, into)
                })
            }
            LlvmType::Integer(bits) => self.words(u64::from(bits.div_ceil(8)), offset, into),
            LlvmType::Pointer(_) => self.words(size, offset, into),
            // 32-bit x86 has no register for an argument.
            _ if self.target.platform.arch == Arch::X86 && slot != Slot::Result => {
                self.words(size, offset, into)
            }
            _ => {
                into.push(Cell { float: Some(ty.clone()), offset, bytes: size });
                (into.len() <= MOST_CELLS).then_some(())
            }
        }
    }

    fn words(&self, size: u64, offset: u64, into: &mut Vec<Cell>) -> Option<()> {
        let word = self.word();
        (into.len() as u64 + size / word <= MOST_CELLS as u64).then_some(())?;
        let cell = |start: u64| Cell {
            float: None,
            offset: offset + start,
            bytes: word.min(size - start),
        };
        into.extend((0..size).step_by(word as usize).map(cell));
        Some(())
    }

    fn buffer(&self, ty: &LlvmType) -> Option<Buffer> {
        let (size, align) = self.layout(ty)?;
        Some(Buffer { ty: ty.clone(), size, align, buffer_size: size, buffer_align: align })
    }

    fn layout(&self, ty: &LlvmType) -> Option<(u64, u64)> {
        ty.layout_on(self.word(), self.target.platform.widest_align()?)
    }

    fn word(&self) -> u64 {
        u64::from(self.target.pointer_bits() / 8)
    }
}

/// Whether the parameters before a slot take all the integer registers of x86-64.
fn has_no_x86_64_register(declaration: &Declaration, slot: Slot) -> bool {
    fn registers(ty: &LlvmType) -> usize {
        match ty {
            LlvmType::Pointer(_) => 1,
            LlvmType::Integer(bits) => bits.div_ceil(64) as usize,
            LlvmType::Struct(fields) => fields.iter().map(registers).sum(),
            _ => 0,
        }
    }
    let in_registers =
        earlier(declaration, slot).filter(|(_, it)| !it.has(Kind::ByVal) && !it.has(Kind::Nest));
    let counts = in_registers.filter_map(|(each, _)| declaration.ty(each)).map(registers);
    // A value that does not fit goes to the stack, and leaves the registers for later ones.
    counts.fold(X86_64_REGISTERS, |free, count| free.checked_sub(count).unwrap_or(free)) == 0
}

/// Whether only integers and pointers come before a slot, and fill an even number of Arm's words.
fn is_at_even_word(declaration: &Declaration, slot: Slot) -> bool {
    let add = |words: u32, (each, attributes): (Slot, &Attributes)| match declaration.ty(each)? {
        LlvmType::Pointer(_) | LlvmType::Integer(..=32) if !attributes.has(Kind::ByVal) => {
            Some(words + 1)
        }
        LlvmType::Integer(64) => Some(words.next_multiple_of(2) + 2),
        _ => None,
    };
    earlier(declaration, slot).try_fold(0, add).is_some_and(|words| words % 2 == 0)
}

/// The parameters before a slot.
fn earlier(declaration: &Declaration, slot: Slot) -> impl Iterator<Item = (Slot, &Attributes)> {
    declaration.slots().skip(2).take_while(move |(each, _)| *each != slot)
}
