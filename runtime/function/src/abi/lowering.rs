//! Turns a declaration that has a definition's types into the one that C would call.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::call::{Call, Mode, Modes};
use super::layout::{Form, Shape};
use super::{aarch64, arm, powerpc64, promises, riscv, s390x, wasm, win64, x86, x86_64};
use crate::ir::convention::{C, PRESERVE_ALL, PRESERVE_MOST, SYSTEM_V, WIN64};
use crate::ir::{
    Attribute, Attributes, Buffer, Declaration, Fault, Kind, LlvmType, Passing, Piece, Rule,
    Signature, Slot, Type, Value,
};
use crate::targets::{Abi, DataModel, Target};

/// The conventions that pass values as C does on some target.
const CONVENTIONS: [u32; 5] = [C, PRESERVE_MOST, PRESERVE_ALL, SYSTEM_V, WIN64];

/// Before this version, LLVM for x86-64 puts an `i128` on the stack otherwise than C does.
const FIRST_WITH_C_I128: u32 = 18;

/// `source` has the signature's own LLVM types, and the attributes of its slots.
pub(crate) fn lower(
    source: Declaration,
    signature: &Signature,
    target: &Target,
) -> Result<Declaration, Fault> {
    let Some((first, ty)) = first_lowered(&source, signature) else {
        return Ok(source);
    };
    if let Some(fault) = lacks_rule(&source, signature) {
        return Err(fault);
    }
    let model = DataModel::of(target);
    let function = source.attributes(Slot::Function);
    let Some(abi) = model.abi_under(function.convention()) else {
        let convention = function.get(Kind::Convention).map(|each| format!(" under `{each}`"));
        let place = format!("{} on {}", convention.unwrap_or_default(), target.triple());
        return Err(no_rule(first, format!("`{ty}`{place}")));
    };
    let shape = |slot: Slot| operand(&source, signature, slot, abi, &model);
    let parameters = (0..signature.parameters.len()).map(Slot::Parameter).map(shape);
    let call = Call {
        model: &model,
        result: shape(Slot::Result)?,
        parameters: parameters.collect::<Result<_, _>>()?,
        is_variadic: signature.is_variadic,
    };
    let (result, parameters) = classify(abi, &call);
    let mut lowering =
        Lowering { source: &source, target, parameters: Vec::new(), slots: Vec::new() };
    let (result, ty, on_result) = lowering.result(&call.result, result);
    let mut passing = alloc::vec![result];
    for (index, (shape, mode)) in call.parameters.iter().zip(parameters).enumerate() {
        passing.push(lowering.parameter(Slot::Parameter(index), shape, mode));
    }
    let Lowering { parameters, slots, .. } = lowering;
    let mut lowered = Declaration::new(source.symbol(), parameters, ty, source.is_variadic());
    let mut function = function.clone();
    if call
        .parameters
        .iter()
        .zip(&passing[1..])
        .any(|(shape, it)| promises::hides_pointer(shape, it))
    {
        promises::widen(&mut function);
    }
    lowered.slots = [Attributes::default(), on_result].into_iter().chain(slots).collect();
    lowered.lowering = passing;
    let moved = |index: usize| match lowered.passing(Slot::Parameter(index))? {
        Passing::Direct(Slot::Parameter(index)) => Some(index),
        _ => None,
    };
    promises::renumber(&mut function, &moved);
    promises::follow(function, &mut lowered);
    Ok(lowered)
}

fn classify(abi: Abi, call: &Call<'_>) -> Modes {
    match abi {
        Abi::SystemV => x86_64::classify(call),
        Abi::Win64 => win64::classify(call),
        Abi::I386 => x86::classify(call),
        Abi::Aapcs64 => aarch64::classify(call),
        Abi::AapcsVfp => arm::classify(call),
        Abi::Lp64d => riscv::classify(call),
        Abi::S390x => s390x::classify(call),
        Abi::ElfV2 => powerpc64::classify(call),
        Abi::Wasm => wasm::classify(call),
    }
}

/// The first value that needs a rule. An intrinsic is never called, so it needs none.
fn first_lowered<'a>(source: &Declaration, signature: &'a Signature) -> Option<(Slot, &'a Type)> {
    let first = signature.types().find(|(_, ty)| ty.needs_rule());
    first.filter(|_| !source.is_intrinsic())
}

/// What no target has a rule for. `source` is not lowered yet.
pub(crate) fn lacks_rule(source: &Declaration, signature: &Signature) -> Option<Fault> {
    let (first, ty) = first_lowered(source, signature)?;
    let function = source.attributes(Slot::Function);
    if !CONVENTIONS.contains(&function.convention()) {
        return Some(no_rule(first, format!("`{ty}` under `{}`", function.get(Kind::Convention)?)));
    }
    signature.types().filter(|(_, ty)| ty.needs_rule()).find_map(|(slot, ty)| {
        let attribute = source.attributes(slot).iter().find(|each| each.kind.is_abi())?;
        let fault = no_rule(slot, format!("`{ty}` with `{attribute}`"));
        Some(Fault { attribute: Some(attribute.clone().into()), ..fault })
    })
}

/// Whether some of a value's bytes are in none of its pieces. That is so for a few unions, whose
/// pieces clang takes from just one of their fields.
pub(crate) fn loses_bytes(ty: &Type, passing: &Passing, target: &Target) -> bool {
    let model = DataModel::of(target);
    let (Passing::Pieces(_, pieces), Ok(shape)) = (passing, model.shape(ty)) else {
        return false;
    };
    let ends = pieces.iter().map(|piece| piece.offset + size(&piece.ty, target));
    let next_starts = pieces.iter().skip(1).map(|piece| piece.offset).chain([shape.size]);
    ends.zip(next_starts).any(|(end, next)| shape.has_data_in(end..next))
}

fn no_rule(slot: Slot, what: String) -> Fault {
    Fault::at(Rule::Lowering, slot, format!("attrgen has no rule for passing {what}"))
}

/// A slot's value as the ABI's rules see it. A type that C lacks counts as a pointer, or as
/// nothing.
fn operand(
    source: &Declaration,
    signature: &Signature,
    slot: Slot,
    abi: Abi,
    model: &DataModel,
) -> Result<Shape, Fault> {
    let (Some(ty), Some(llvm)) = (signature.ty(slot), source.ty(slot)) else {
        unreachable!("the result and each parameter have a type");
    };
    let attributes = source.attributes(slot);
    let stand_in = match (ty, llvm) {
        (Type::Void, _) => return Ok(Shape::NOTHING),
        _ if abi == Abi::SystemV && attributes.has(Kind::ByVal) => return Ok(Shape::NOTHING),
        (Type::I128 | Type::U128, _)
            if abi == Abi::SystemV
                && model.llvm < FIRST_WITH_C_I128
                && slot > Slot::Parameter(1) =>
        {
            return Err(no_rule(
                slot,
                format!("`{ty}` after two parameters on x86-64 before LLVM {FIRST_WITH_C_I128}"),
            ));
        }
        (Type::Llvm(_) | Type::Deferred(_), LlvmType::Integer(..=64) | LlvmType::Pointer(_)) => {
            Some(&Type::Ptr)
        }
        (Type::Llvm(_) | Type::Deferred(_), _) => None,
        _ => Some(ty),
    };
    let takes_other_register = |each: &&Attribute| {
        use Kind::{ByRef, ByVal, NoExt, SignExt, StructRet, ZeroExt};
        each.kind.is_abi()
            && !matches!(each.kind, ByRef | ByVal | NoExt | SignExt | StructRet | ZeroExt)
    };
    let uncounted = attributes.iter().find(takes_other_register).map(ToString::to_string);
    if matches!(abi, Abi::SystemV | Abi::Lp64d)
        && let Some(what) = uncounted.or_else(|| stand_in.is_none().then(|| ty.to_string()))
        && let Some((later, aggregate)) =
            signature.types().find(|(later, ty)| *later > slot && ty.is_composite())
    {
        return Err(no_rule(
            later,
            format!("`{aggregate}` after `{what}`, whose registers it cannot count"),
        ));
    }
    let shape = model.shape(stand_in.unwrap_or(&Type::Ptr));
    shape.map_err(|error| Fault::at(Rule::Lowering, slot, error.to_string()))
}

impl Shape {
    pub(super) const NOTHING: Self = Self {
        size: 0,
        align: 1,
        natural_align: 1,
        packed_align: 1,
        is_complex: false,
        form: Form::Scalar(LlvmType::Void),
    };
}

/// The bytes that loading a piece may read.
fn size(piece: &LlvmType, target: &Target) -> u64 {
    match piece {
        LlvmType::Pointer(_) => u64::from(target.pointer_bits() / 8),
        _ => piece.layout().map_or(0, |(size, _)| size),
    }
}

/// The parameters so far, and their attributes.
struct Lowering<'a> {
    source: &'a Declaration,
    target: &'a Target,
    parameters: Vec<LlvmType>,
    slots: Vec<Attributes>,
}

impl Lowering<'_> {
    /// How the result travels, and the type and the attributes of the declaration's result.
    fn result(&mut self, shape: &Shape, mode: Mode) -> (Passing, LlvmType, Attributes) {
        let (source, slot) = (self.source, Slot::Result);
        match mode {
            Mode::Direct => {
                (Passing::Direct(slot), source.result().clone(), source.attributes(slot).clone())
            }
            Mode::Pieces(pieces, _) => {
                let (buffer, kept) = self.pieces(slot, shape, &pieces);
                let ty = match &pieces[..] {
                    [(_, only)] => only.clone(),
                    _ => pair(&pieces, self.target),
                };
                let pieces = pieces.into_iter().map(|(offset, ty)| Piece { offset, ty, slot });
                (Passing::Pieces(buffer, pieces.collect()), ty, kept)
            }
            Mode::Indirect | Mode::ByVal(_) => {
                let passing = self.memory(slot, shape, Some((Kind::StructRet, shape.align)));
                (passing, LlvmType::Void, Attributes::default())
            }
        }
    }

    fn parameter(&mut self, slot: Slot, shape: &Shape, mode: Mode) -> Passing {
        match mode {
            Mode::Direct => Passing::Direct(
                self.push(self.own_type(slot), self.source.attributes(slot).clone()),
            ),
            Mode::Pieces(pieces, added) => {
                let (buffer, mut kept) = self.pieces(slot, shape, &pieces);
                added.into_iter().for_each(|attribute| kept.set(attribute));
                let piece = |(offset, ty): (u64, LlvmType)| Piece {
                    offset,
                    slot: self.push(ty.clone(), kept.clone()),
                    ty,
                };
                Passing::Pieces(buffer, pieces.into_iter().map(piece).collect())
            }
            Mode::Indirect => self.memory(slot, shape, None),
            Mode::ByVal(align) => self.memory(slot, shape, Some((Kind::ByVal, align))),
        }
    }

    fn own_type(&self, slot: Slot) -> LlvmType {
        self.source.ty(slot).cloned().unwrap_or(LlvmType::Void)
    }

    fn push(&mut self, ty: LlvmType, attributes: Attributes) -> Slot {
        self.parameters.push(ty);
        self.slots.push(attributes);
        Slot::Parameter(self.parameters.len() - 1)
    }

    fn buffer(&self, slot: Slot, shape: &Shape) -> Buffer {
        let Shape { size, align, .. } = *shape;
        Buffer { ty: self.own_type(slot), size, align, buffer_size: size, buffer_align: align }
    }

    /// The buffer for a value in pieces, and the attributes that hold for each.
    fn pieces(
        &self,
        slot: Slot,
        shape: &Shape,
        pieces: &[(u64, LlvmType)],
    ) -> (Buffer, Attributes) {
        let mut buffer = self.buffer(slot, shape);
        for (offset, ty) in pieces {
            buffer.buffer_size = buffer.buffer_size.max(offset + size(ty, self.target));
        }
        let is_defined = shape.is_dense() && buffer.buffer_size == shape.size;
        (buffer, promises::kept(self.source.attributes(slot), is_defined))
    }

    /// Adds a pointer, with `sret` or `byval` and their alignment if it needs one.
    fn memory(&mut self, slot: Slot, shape: &Shape, typed: Option<(Kind, u64)>) -> Passing {
        let mut buffer = self.buffer(slot, shape);
        let mut attributes = promises::kept(self.source.attributes(slot), true);
        if let Some((kind, align)) = typed {
            buffer.buffer_align = align.max(shape.align);
            attributes.set(Attribute { kind, value: Value::Type(buffer.ty.clone()) });
            attributes.set(Attribute { kind: Kind::Align, value: Value::Integer(align) });
        }
        self.push(LlvmType::Pointer(0), attributes);
        Passing::Memory(buffer, self.parameters.len() - 1)
    }
}

/// The struct that returns two pieces. It is packed if the second is not aligned in the value.
fn pair(pieces: &[(u64, LlvmType)], target: &Target) -> LlvmType {
    let types = pieces.iter().map(|(_, ty)| ty.clone()).collect();
    let is_aligned = pieces.iter().all(|(offset, ty)| offset % size(ty, target) == 0);
    if is_aligned { LlvmType::Struct(types) } else { LlvmType::PackedStruct(types) }
}
