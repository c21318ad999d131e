//! The System V ABI for x86-64, which Linux, the BSDs and macOS follow.
//!
//! Each half of a value of up to 16 bytes gets a class, which names the registers that it takes. A
//! value goes to the stack as a whole unless there are registers for all of it.
//!
//! The rules are those of the "AMD64 Architecture Processor Supplement", section 3.2.3, "Parameter
//! Passing". The LLVM type of each half follows clang, and so does the older rule of macOS.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::call::{Call, Mode, Modes, integer};
use super::layout::{Placement, Shape};
use crate::ir::LlvmType;
use crate::targets::DataModel;

const INTEGER_REGISTERS: usize = 6;
const SSE_REGISTERS: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Padding,
    Integer,
    Sse,
    /// The halves of a `long double`.
    X87,
    X87Up,
    Memory,
}

const IN_MEMORY: [Class; 2] = [Class::Memory; 2];

pub(super) fn classify(call: &Call<'_>) -> Modes {
    let model = call.model;
    let result = match (call.result.scalar(), classes(model, &call.result, 0)) {
        (Some(_), _) => Mode::Direct,
        (None, IN_MEMORY) if call.result.is_complex => Mode::fields(&call.result),
        (None, IN_MEMORY) => Mode::Indirect,
        (None, [Class::X87, _]) => Mode::whole(LlvmType::X86Fp80),
        (None, classes) => in_registers(model, &call.result, classes),
    };
    let mut integers = INTEGER_REGISTERS - usize::from(matches!(result, Mode::Indirect));
    let mut sses = SSE_REGISTERS;
    let parameter = |shape: &Shape| {
        let classes = classes(model, shape, 0);
        let count = |of: &[Class]| classes.iter().filter(|class| of.contains(class)).count();
        let needed = (count(&[Class::Integer]), count(&[Class::Sse, Class::X87Up]));
        let fits =
            count(&[Class::Memory, Class::X87]) == 0 && needed.0 <= integers && needed.1 <= sses;
        if fits {
            (integers, sses) = (integers - needed.0, sses - needed.1);
        }
        match shape.scalar() {
            Some(_) => Mode::Direct,
            None if fits => in_registers(model, shape, classes),
            // With no register left for it, an integer is on the stack too.
            None if integers == 0 && shape.size <= 8 => Mode::whole(integer(shape.size)),
            None => Mode::ByVal(shape.align.max(8)),
        }
    };
    (result, call.parameters.iter().map(parameter).collect())
}

/// The classes that a part at `offset` gives to the halves of the value that holds it.
fn classes(model: &DataModel, shape: &Shape, offset: u64) -> [Class; 2] {
    let mut halves = [Class::Padding; 2];
    match shape.scalar() {
        _ if shape.size > 16 || !offset.is_multiple_of(shape.align) => return IN_MEMORY,
        Some(LlvmType::Void) => {}
        Some(LlvmType::X86Fp80) => halves = [Class::X87, Class::X87Up],
        Some(LlvmType::Integer(128)) => halves = [Class::Integer; 2],
        Some(ty) if ty.is_float() => halves[offset as usize / 8] = Class::Sse,
        Some(_) => halves[offset as usize / 8] = Class::Integer,
        None => {
            for (start, part) in shape.parts() {
                let [low, high] = classes(model, part, offset + start);
                halves = [merge(halves[0], low), merge(halves[1], high)];
            }
        }
    }
    // macOS keeps to an older edition of the ABI, which lacks this rule.
    let is_half_x87 = halves[1] == Class::X87Up && halves[0] != Class::X87 && !model.is_apple();
    if halves.contains(&Class::Memory) || is_half_x87 { IN_MEMORY } else { halves }
}

fn merge(one: Class, other: Class) -> Class {
    match (one, other) {
        (Class::Padding, class) | (class, Class::Padding) => class,
        _ if one == other => one,
        (Class::Memory, _) | (_, Class::Memory) => Class::Memory,
        (Class::Integer, _) | (_, Class::Integer) => Class::Integer,
        _ => Class::Memory,
    }
}

fn in_registers(model: &DataModel, shape: &Shape, classes: [Class; 2]) -> Mode {
    let literal = &model.clangs_literal(shape);
    if let Some(wide @ LlvmType::Integer(128)) = scalar_at(literal, 0) {
        return Mode::whole(wide.clone());
    }
    let piece = |(offset, class): (u64, Class)| match class {
        Class::Padding => None,
        Class::Integer => Some((offset, integer_piece(shape, literal, offset))),
        _ => Some((offset, sse_piece(shape, literal, offset))),
    };
    let mut pieces: Vec<_> = [0, 8].into_iter().zip(classes).filter_map(piece).collect();
    // As the fields of a struct, the pieces must have the second at offset 8.
    if let [(_, low), (_, high)] = &mut pieces[..]
        && [&*low, &*high].iter().all(|ty| ty.layout().is_some_and(|(size, _)| size < 8))
    {
        *low = if low.is_float() { LlvmType::Double } else { integer(8) };
    }
    Mode::Pieces(pieces, None)
}

/// The field's own type if it is alone in its half, and else an integer for all of the half.
fn integer_piece(shape: &Shape, literal: &LlvmType, offset: u64) -> LlvmType {
    let is_alone = |bytes: u64| !shape.has_data_in(offset + bytes..offset + 8);
    match scalar_at(literal, offset) {
        Some(ty @ (LlvmType::Pointer(_) | LlvmType::Integer(64))) => ty.clone(),
        Some(&LlvmType::Integer(bits @ ..=32)) if is_alone(u64::from(bits / 8)) => {
            LlvmType::Integer(bits)
        }
        _ => integer((shape.size - offset).min(8)),
    }
}

fn sse_piece(shape: &Shape, literal: &LlvmType, offset: u64) -> LlvmType {
    use LlvmType::{Double, Float, Half, Vector};

    let float_at = |start: u64| {
        scalar_at(literal, offset + start).filter(|ty| offset + start < shape.size && ty.is_float())
    };
    match (float_at(0), float_at(2), float_at(4)) {
        (Some(Float), _, None) => Float,
        (Some(Float), _, Some(Float)) => Vector(2, Box::new(Float)),
        (Some(Half), None, None) => Half,
        (Some(Half), Some(Half), None) => Vector(2, Box::new(Half)),
        (Some(Half), ..) | (Some(Float), _, Some(Half)) => Vector(4, Box::new(Half)),
        _ => Double,
    }
}

/// The scalar that starts at an offset. As in clang, an array repeats into the padding after it.
fn scalar_at(ty: &LlvmType, offset: u64) -> Option<&LlvmType> {
    match ty {
        LlvmType::Array(_, element) => scalar_at(element, offset % element.layout()?.0),
        LlvmType::Struct(fields) | LlvmType::PackedStruct(fields) => {
            let mut placement = Placement::new(false, matches!(ty, LlvmType::PackedStruct(_)));
            let placed = fields.iter().map_while(|field| {
                let (size, align) = field.layout()?;
                Some((placement.place(size, align, 1), field)).filter(|(start, _)| *start <= offset)
            });
            placed.last().and_then(|(start, field)| scalar_at(field, offset - start))
        }
        _ => (offset == 0).then_some(ty),
    }
}
