//! Holds the types of a row against an intrinsic's patterns, and spells the suffixes of its name.

use attrgen_runtime_function::LlvmType;

use super::signature::{Derived, Elements, Family, Pattern, Shapes};

/// Why no single type can be named for a slot.
pub(super) enum Refusal {
    /// What may stand there, in words.
    Wants(String),
    /// The slot's type would follow from this overloaded one, and none does.
    Underivable(LlvmType),
}

impl From<&str> for Refusal {
    fn from(words: &str) -> Self {
        Self::Wants(words.to_owned())
    }
}

/// The types that a row has chosen where the intrinsic is overloaded, by their index.
#[derive(Default)]
pub(super) struct Overloads(Vec<LlvmType>);

impl Overloads {
    /// Call for the result and then for each parameter. A pattern may refer to a later choice, so
    /// all choices are noted before any type is judged.
    pub(super) fn note(&mut self, pattern: &Pattern, ty: &LlvmType) {
        match (pattern, ty) {
            (Pattern::Any(..) | Pattern::Pointers(..), _) => self.0.push(ty.clone()),
            (Pattern::Struct(patterns), LlvmType::Struct(fields))
                if patterns.len() == fields.len() =>
            {
                patterns.iter().zip(fields).for_each(|(pattern, field)| self.note(pattern, field));
            }
            // The result is refused in any case, and comes first.
            _ => {}
        }
    }

    /// The type that must stand where `ty` does.
    pub(super) fn expected(&self, pattern: &Pattern, ty: &LlvmType) -> Result<LlvmType, Refusal> {
        let chosen = |index: usize| self.0.get(index).ok_or("a type that follows from another");
        Ok(match pattern {
            Pattern::Fixed(fixed) => fixed.clone(),
            Pattern::Struct(patterns) => match ty {
                LlvmType::Struct(fields) if fields.len() == patterns.len() => {
                    let fields =
                        patterns.iter().zip(fields).map(|(one, ty)| self.expected(one, ty));
                    LlvmType::Struct(fields.collect::<Result<_, _>>()?)
                }
                _ => return Err(Refusal::Wants(format!("a struct of {} fields", patterns.len()))),
            },
            Pattern::Any(family) => family.admit(ty)?,
            &Pattern::Pointers(other) => match (element(ty), chosen(other)?) {
                (Some(pointer @ LlvmType::Pointer(_)), other) if element(other).is_some() => {
                    with_element(other, pointer.clone())
                }
                _ => return Err("a vector of pointers".into()),
            },
            Pattern::AsWideAs(index, scalar) => {
                with_element(chosen(*index)?, self.expected(scalar, element(ty).unwrap_or(ty))?)
            }
            &Pattern::From(index, derived) => {
                let chosen = chosen(index)?;
                derived.of(chosen).ok_or_else(|| Refusal::Underivable(chosen.clone()))?
            }
        })
    }

    /// Each chosen type after a dot. None if one cannot be part of a name.
    pub(super) fn suffixes(&self) -> Option<String> {
        self.0.iter().map(|ty| Some(format!(".{}", mangled(ty)?))).collect()
    }
}

impl Family {
    fn admit(self, ty: &LlvmType) -> Result<LlvmType, Refusal> {
        let (Self(shapes, elements), scalar) = (self, element(ty).unwrap_or(ty));
        let (is_member, one, many) = match elements {
            Elements::All => (true, "a type that is no vector", ""),
            Elements::Integers => {
                (matches!(scalar, LlvmType::Integer(_)), "an integer", " of integers")
            }
            Elements::Floats => (float(scalar).is_some(), "a float", " of floats"),
            Elements::Pointers => {
                (matches!(scalar, LlvmType::Pointer(_)), "a pointer", " of pointers")
            }
        };
        let shape = if element(ty).is_some() { Shapes::Vectors } else { Shapes::Scalars };
        if is_member && [Shapes::All, shape].contains(&shapes) {
            return Ok(ty.clone());
        }
        Err(Refusal::Wants(match shapes {
            Shapes::All => format!("{one} or a vector of them"),
            Shapes::Vectors => format!("a vector{many}"),
            Shapes::Scalars => one.to_owned(),
        }))
    }
}

impl Derived {
    fn of(self, ty: &LlvmType) -> Option<LlvmType> {
        use LlvmType::{Double, Float, Half, Integer};
        let scalar = element(ty).unwrap_or(ty);
        let new_element = match (self, scalar) {
            (Self::Same, _) => return Some(ty.clone()),
            (Self::Element, _) => return element(ty).cloned(),
            (Self::OneNth(n), _) => {
                return resized(ty, |count| count.checked_div(n).filter(|it| it * n == count));
            }
            (Self::Subdivided(0), _) => return Some(ty.clone()),
            (Self::Subdivided(times), _) => {
                let once = Self::Narrowed.of(&resized(ty, |count| count.checked_mul(2))?)?;
                return Self::Subdivided(times - 1).of(&once);
            }
            (Self::Widened, Integer(bits)) => Integer(bits.checked_mul(2)?),
            (Self::Narrowed, Integer(bits)) if bits % 2 == 0 => Integer(bits / 2),
            (Self::Narrowed, Double) if element(ty).is_some() => Float,
            (Self::Narrowed, Float) if element(ty).is_some() => Half,
            (Self::Integers, Integer(bits)) if element(ty).is_some() => Integer(*bits),
            (Self::Integers, _) if element(ty).is_some() => Integer(float(scalar)?.1),
            _ => return None,
        };
        Some(with_element(ty, new_element))
    }
}

pub(super) fn element(ty: &LlvmType) -> Option<&LlvmType> {
    match ty {
        LlvmType::Vector(_, element) | LlvmType::ScalableVector(_, element) => Some(element),
        _ => None,
    }
}

/// A vector of the same length as `shape`, or `element` alone if that is no vector.
fn with_element(shape: &LlvmType, element: LlvmType) -> LlvmType {
    match *shape {
        LlvmType::Vector(count, _) => LlvmType::Vector(count, Box::new(element)),
        LlvmType::ScalableVector(count, _) => LlvmType::ScalableVector(count, Box::new(element)),
        _ => element,
    }
}

fn resized(vector: &LlvmType, resize: impl Fn(u32) -> Option<u32>) -> Option<LlvmType> {
    let mut vector = vector.clone();
    let (LlvmType::Vector(count, _) | LlvmType::ScalableVector(count, _)) = &mut vector else {
        return None;
    };
    *count = resize(*count)?;
    Some(vector)
}

/// A float's spelling in a suffix, and its width.
fn float(ty: &LlvmType) -> Option<(&'static str, u32)> {
    Some(match ty {
        LlvmType::Half => ("f16", 16),
        LlvmType::BFloat => ("bf16", 16),
        LlvmType::Float => ("f32", 32),
        LlvmType::Double => ("f64", 64),
        LlvmType::X86Fp80 => ("f80", 80),
        LlvmType::Fp128 => ("f128", 128),
        LlvmType::PpcFp128 => ("ppcf128", 128),
        _ => return None,
    })
}

fn mangled(ty: &LlvmType) -> Option<String> {
    Some(match ty {
        LlvmType::Void => "isVoid".to_owned(),
        LlvmType::Metadata => "Metadata".to_owned(),
        LlvmType::X86Amx => "x86amx".to_owned(),
        LlvmType::Integer(bits) => format!("i{bits}"),
        LlvmType::Pointer(space) => format!("p{space}"),
        LlvmType::Array(count, element) => format!("a{count}{}", mangled(element)?),
        LlvmType::Vector(count, element) => format!("v{count}{}", mangled(element)?),
        LlvmType::ScalableVector(count, element) => format!("nxv{count}{}", mangled(element)?),
        LlvmType::Struct(fields) | LlvmType::PackedStruct(fields) => {
            format!("sl_{}s", fields.iter().map(mangled).collect::<Option<String>>()?)
        }
        LlvmType::Target(target) => {
            let types = target
                .types
                .iter()
                .map(|ty| Some(format!("_{}", mangled(ty)?)))
                .collect::<Option<String>>()?;
            let numbers: String =
                target.numbers.iter().map(|number| format!("_{number}")).collect();
            format!("t{}{types}{numbers}t", target.name)
        }

        _ => float(ty)?.0.to_owned(),
    })
}
