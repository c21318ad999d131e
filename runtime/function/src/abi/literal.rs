//! The literal LLVM type of a struct or a union: one that has C's size and offsets.

use alloc::vec::Vec;

use super::call::{array, integer};
use super::layout::{Form, Shape};
use crate::ir::LlvmType;
use crate::targets::DataModel;

/// From this version on, LLVM aligns `i128` as C does on all the targets that have a rule.
const FIRST_WITH_SETTLED_I128: u32 = 20;

impl DataModel {
    /// The type that holds a value in memory. A `bool` in it is a byte, and a union is its most
    /// aligned field, or integers if that field has padding.
    pub(super) fn literal(&self, shape: &Shape) -> LlvmType {
        Literals { llvm: self.llvm, keeps_every_byte: true }.of(shape).0
    }

    /// As `literal`, but a union is always its field. clang takes the types of pieces from this.
    pub(super) fn clangs_literal(&self, shape: &Shape) -> LlvmType {
        Literals { llvm: self.llvm, keeps_every_byte: false }.of(shape).0
    }
}

struct Literals {
    llvm: u32,
    keeps_every_byte: bool,
}

/// A type, and the alignment that LLVM gives it.
type Literal = (LlvmType, u64);

impl Literals {
    fn of(&self, shape: &Shape) -> Literal {
        match &shape.form {
            Form::Scalar(LlvmType::Integer(1)) => (integer(1), 1),
            Form::Scalar(ty) => (ty.clone(), shape.align),
            Form::Array(element, length) => {
                let (element, align) = self.of(element);
                (array(*length, element), align)
            }
            Form::Struct(fields) => {
                let literals =
                    fields.iter().map(|(offset, field)| (*offset, field, self.of(field)));
                self.padded(literals.collect(), shape.size)
            }
            Form::Union(fields) => {
                let literals = fields.iter().rev().map(|(_, field)| (0, field, self.of(field)));
                let first_of_the_largest =
                    literals.max_by_key(|(_, field, (_, align))| (*align, field.size));
                let is_lossy = first_of_the_largest.iter().any(|(_, field, _)| has_padding(field));
                let (ty, align) =
                    self.padded(first_of_the_largest.into_iter().collect(), shape.size);
                if !is_lossy || !self.keeps_every_byte {
                    return (ty, align);
                }
                let unit =
                    if align > 8 { LlvmType::Vector(2, integer(8).into()) } else { integer(align) };
                (LlvmType::Struct(alloc::vec![array(shape.size / align, unit)]), align)
            }
        }
    }

    /// A struct of fields at their offsets, with bytes wherever LLVM would not leave the gap
    /// itself.
    fn padded(&self, fields: Vec<(u64, &Shape, Literal)>, size: u64) -> Literal {
        let widest = fields.iter().map(|(.., (_, align))| *align).max().unwrap_or(1);
        let is_packed = !size.is_multiple_of(widest)
            || fields.iter().any(|(offset, field, (_, align))| {
                offset % align != 0 || (self.llvm < FIRST_WITH_SETTLED_I128 && is_i128(field))
            });
        let gap = |end: u64, align: u64, next: u64| {
            let is_implied = next == if is_packed { end } else { end.next_multiple_of(align) };
            (!is_implied)
                .then(|| if next - end == 1 { integer(1) } else { array(next - end, integer(1)) })
        };
        let (mut types, mut end) = (Vec::new(), 0);
        for (offset, field, (ty, align)) in fields {
            types.extend(gap(end, align, offset).into_iter().chain([ty]));
            end = offset + field.size;
        }
        types.extend(gap(end, widest, size));
        if is_packed {
            (LlvmType::PackedStruct(types), 1)
        } else {
            (LlvmType::Struct(types), widest)
        }
    }
}

fn is_i128(field: &Shape) -> bool {
    match &field.form {
        Form::Array(element, _) => is_i128(element),
        _ => field.scalar() == Some(&LlvmType::Integer(128)),
    }
}

/// Whether a value of its literal type may lack some of its bytes.
fn has_padding(shape: &Shape) -> bool {
    match &shape.form {
        Form::Scalar(ty) => *ty == LlvmType::X86Fp80,
        Form::Array(element, _) => has_padding(element),
        Form::Struct(fields) => {
            fields.iter().any(|(_, field)| has_padding(field))
                || fields.iter().map(|(_, field)| field.size).sum::<u64>() < shape.size
        }
        Form::Union(_) => false,
    }
}
