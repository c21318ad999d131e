//! Where C puts each field. Every ABI reads the same [`Shape`].

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use crate::ir::{Aggregate, Error, LlvmType, Type};
use crate::targets::DataModel;

/// LLVM counts a size in bits, and in 64 of them. Below this, no sum of offsets overflows either.
const MOST_BYTES: u64 = u64::MAX / 8;

/// A type's size and alignment on a target, in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// What `sizeof` gives.
    pub size: u64,
    /// What `alignof` gives.
    pub align: u64,
    /// Where each field of a struct or a union starts.
    pub offsets: Vec<u64>,
}

/// Places the fields of one struct or union. A size that is too large saturates.
pub(super) struct Placement {
    is_union: bool,
    is_packed: bool,
    end: u64,
    align: u64,
}

impl Placement {
    pub(super) fn new(is_union: bool, is_packed: bool) -> Self {
        Self { is_union, is_packed, end: 0, align: 1 }
    }

    /// The offset of the next field, which keeps `packed_align` if the struct is packed.
    pub(super) fn place(&mut self, size: u64, align: u64, packed_align: u64) -> u64 {
        let align = if self.is_packed { packed_align } else { align };
        let offset = if self.is_union { 0 } else { round_up(self.end, align) };
        self.end = self.end.max(offset.saturating_add(size));
        self.align = self.align.max(align);
        offset
    }

    /// The size and the alignment of the whole.
    pub(super) fn finish(&self, least_align: u64) -> (u64, u64) {
        let align = self.align.max(least_align);
        (round_up(self.end, align), align)
    }
}

fn round_up(size: u64, align: u64) -> u64 {
    size.div_ceil(align).saturating_mul(align)
}

/// A type that is laid out for one target.
pub(crate) struct Shape {
    pub(crate) size: u64,
    pub(crate) align: u64,
    /// The alignment that its fields give it, without its own `align`.
    pub(super) natural_align: u64,
    /// The alignment that it keeps inside a packed struct.
    pub(super) packed_align: u64,
    /// Whether it is a complex number, which is otherwise a struct of its two parts.
    pub(super) is_complex: bool,
    pub(super) form: Form,
}

pub(super) enum Form {
    Scalar(LlvmType),
    Array(Box<Shape>, u64),
    /// Each field, after its offset.
    Struct(Vec<(u64, Shape)>),
    /// As for a struct, though each offset is 0.
    Union(Vec<(u64, Shape)>),
}

impl DataModel {
    pub(crate) fn shape(&self, ty: &Type) -> Result<Shape, Error> {
        let shape = self.unbounded_shape(ty)?;
        match shape.size {
            ..=MOST_BYTES => Ok(shape),
            _ => Err(Error::Unsupported(alloc::format!("`{ty}` is too large for any target"))),
        }
    }

    fn unbounded_shape(&self, ty: &Type) -> Result<Shape, Error> {
        match ty {
            Type::Aggregate(aggregate) => self.aggregate(aggregate),
            Type::Array(element, length) => {
                let element = self.shape(element)?;
                let Shape { size, align, packed_align, .. } = element;
                let (size, form) =
                    (size.saturating_mul(*length), Form::Array(element.into(), *length));
                Ok(Shape {
                    size,
                    align,
                    natural_align: align,
                    packed_align,
                    is_complex: false,
                    form,
                })
            }
            Type::Complex(part) => {
                let parts = Aggregate::new_struct("")
                    .field("", (**part).clone())
                    .field("", (**part).clone());
                Ok(Shape { is_complex: true, ..self.aggregate(&parts.unchecked())? })
            }
            _ => {
                let (llvm, size, align) = self.scalar(ty)?;
                Ok(Shape {
                    size,
                    align,
                    natural_align: align,
                    packed_align: 1,
                    is_complex: false,
                    form: Form::Scalar(llvm),
                })
            }
        }
    }

    fn aggregate(&self, aggregate: &Aggregate) -> Result<Shape, Error> {
        let mut placement = Placement::new(aggregate.is_union(), aggregate.is_packed());
        let (mut fields, mut packed_align) = (Vec::new(), 1);
        for (_, ty) in aggregate.fields() {
            let field = self.shape(ty)?;
            packed_align = packed_align.max(field.packed_align);
            fields.push((placement.place(field.size, field.align, field.packed_align), field));
        }
        let (size, align) = placement.finish(aggregate.align().unwrap_or(1));
        if self.is_microsoft() && aggregate.align().is_some() {
            packed_align = align;
        }
        let form = if aggregate.is_union() { Form::Union(fields) } else { Form::Struct(fields) };
        Ok(Shape {
            size,
            align,
            natural_align: placement.align,
            packed_align,
            is_complex: false,
            form,
        })
    }
}

impl Shape {
    pub(crate) fn layout(&self) -> Layout {
        let offsets = self.fields().iter().map(|(offset, _)| *offset).collect();
        Layout { size: self.size, align: self.align, offsets }
    }

    pub(super) fn scalar(&self) -> Option<&LlvmType> {
        if let Form::Scalar(ty) = &self.form { Some(ty) } else { None }
    }

    pub(super) fn fields(&self) -> &[(u64, Self)] {
        if let Form::Struct(fields) | Form::Union(fields) = &self.form { fields } else { &[] }
    }

    /// The fields or the elements, after their offsets.
    pub(super) fn parts(&self) -> impl Iterator<Item = (u64, &Self)> {
        let (element, length) = match &self.form {
            Form::Array(element, length) => (&**element, *length),
            _ => (self, 0),
        };
        let elements = (0..length).map(move |index| (index * element.size, element));
        self.fields().iter().map(|(offset, field)| (*offset, field)).chain(elements)
    }

    /// Each scalar in it, after its offset. Only for a small value, since each element counts.
    pub(super) fn scalars(&self) -> Vec<(u64, &LlvmType)> {
        let inner = self.parts().flat_map(|(start, part)| {
            part.scalars().into_iter().map(move |(offset, ty)| (start + offset, ty))
        });
        self.scalar().map(|ty| (0, ty)).into_iter().chain(inner).collect()
    }

    /// Whether a pointer lies anywhere in it.
    pub(super) fn holds_pointer(&self) -> bool {
        match &self.form {
            Form::Scalar(ty) => ty.holds_pointer(),
            Form::Array(element, _) => element.holds_pointer(),
            Form::Struct(fields) | Form::Union(fields) => {
                fields.iter().any(|(_, it)| it.holds_pointer())
            }
        }
    }

    /// The scalar that it wraps, if it holds nothing else and no padding.
    pub(super) fn only_scalar(&self) -> Option<&LlvmType> {
        let mut parts = self.parts();
        match (parts.next(), parts.next()) {
            (None, _) => self.scalar(),
            (Some((_, part)), None) if part.size == self.size => part.only_scalar(),
            _ => None,
        }
    }

    /// Whether a scalar lies in any of these bytes, so that they are not all padding.
    pub(super) fn has_data_in(&self, bytes: Range<u64>) -> bool {
        let in_part = |(offset, part): (u64, &Self)| {
            part.has_data_in(bytes.start.saturating_sub(offset)..bytes.end.saturating_sub(offset))
        };
        bytes.start < bytes.end.min(self.size)
            && (self.scalar().is_some() || self.parts().any(in_part))
    }

    /// Whether each of its bytes belongs to a scalar, whichever field of a union was written.
    pub(super) fn is_dense(&self) -> bool {
        match &self.form {
            Form::Scalar(ty) => !matches!(ty, LlvmType::X86Fp80 | LlvmType::Integer(1)),
            Form::Array(element, _) => element.is_dense(),
            Form::Struct(fields) => {
                fields.iter().all(|(_, field)| field.is_dense())
                    && fields.iter().map(|(_, field)| field.size).sum::<u64>() == self.size
            }
            Form::Union(fields) => {
                fields.iter().all(|(_, field)| field.is_dense() && field.size == self.size)
            }
        }
    }

    /// The one floating-point type that fills it without padding, and how many of them it holds.
    pub(super) fn homogeneous(&self) -> Option<(&Self, u64)> {
        let (base, count) = match &self.form {
            Form::Scalar(ty) => return ty.is_float().then_some((self, 1)),
            Form::Array(element, length) => {
                element.homogeneous().map(|(base, count)| (base, count * length))?
            }
            Form::Struct(fields) | Form::Union(fields) => {
                let mut all = fields.iter().map(|(_, field)| field.homogeneous());
                let first = all.next()??;
                all.try_fold(first, |(base, count), next| {
                    let (_, more) = next.filter(|(other, _)| other.size == base.size)?;
                    let is_union = matches!(self.form, Form::Union(_));
                    Some((base, if is_union { count.max(more) } else { count + more }))
                })?
            }
        };
        (base.size * count == self.size).then_some((base, count))
    }
}
