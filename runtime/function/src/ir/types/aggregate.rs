//! Makes structs and unions, and refuses the types that C could not have.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;

use super::{Aggregate, Body, Type};

/// C promises 63 levels of structs in structs.
const MOST_DEPTH: usize = 64;
/// Each level can double the fields, and a layout has them all.
const MOST_FIELDS: usize = 4096;
/// The largest alignment that GCC takes, which is the strictest of the compilers.
const MOST_ALIGN: u64 = 1 << 28;

/// Makes an [`Aggregate`] at run time.
///
/// ```
/// use attrgen_runtime::function::{Aggregate, Target, Type};
///
/// let span = Aggregate::new_struct("Span").field("start", Type::Ptr).field("len", Type::Usize).build()?;
/// assert_eq!(span.layout(&Target::new("wasm32-wasip1", 22)?)?.offsets, [0, 4]);
/// # Ok::<(), attrgen_runtime::function::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct AggregateBuilder(Body);

impl AggregateBuilder {
    /// Adds a field after the others.
    pub fn field(mut self, name: impl Into<String>, ty: Type) -> Self {
        self.0.parts = self.0.parts.saturating_add(1 + ty.parts());
        self.0.depth = self.0.depth.max(1 + ty.depth());
        self.0.fields.push((name.into(), ty));
        self
    }

    /// Leaves no padding between the fields, as GCC's `packed` does.
    pub fn packed(mut self) -> Self {
        self.0.is_packed = true;
        self
    }

    /// Aligns the whole to at least this many bytes, as GCC's `aligned` does.
    pub fn align(mut self, bytes: u64) -> Self {
        self.0.align = Some(bytes);
        self
    }

    /// For a caller who has found the mistakes, or knows that there are none.
    #[doc(hidden)]
    pub fn unchecked(self) -> Aggregate {
        Aggregate(Arc::new(self.0))
    }
}

impl Aggregate {
    /// Starts a struct. The name is for messages.
    pub fn new_struct(name: impl Into<String>) -> AggregateBuilder {
        AggregateBuilder(Body { name: name.into(), ..Body::default() })
    }

    /// Starts a union.
    pub fn new_union(name: impl Into<String>) -> AggregateBuilder {
        AggregateBuilder(Body { name: name.into(), is_union: true, ..Body::default() })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Whether its fields overlap.
    pub fn is_union(&self) -> bool {
        self.0.is_union
    }

    /// Whether it has `packed`.
    pub fn is_packed(&self) -> bool {
        self.0.is_packed
    }

    /// The value of its `align`, if it has one.
    pub fn align(&self) -> Option<u64> {
        self.0.align
    }

    /// The name and the type of each field.
    pub fn fields(&self) -> &[(String, Type)] {
        &self.0.fields
    }

    /// Why a struct cannot have this `align`.
    #[doc(hidden)]
    pub fn unfit_align(bytes: u64) -> Option<String> {
        (!bytes.is_power_of_two() || bytes > MOST_ALIGN)
            .then(|| format!("an alignment is a power of two up to 2^28, not `{bytes}`"))
    }
}

impl Type {
    fn depth(&self) -> usize {
        match self {
            Self::Array(inner, _) => 1 + inner.depth(),
            Self::Aggregate(inner) => inner.0.depth,
            Self::Callback(signature) => {
                1 + signature.types().map(|(_, ty)| ty.depth()).fold(0, usize::max)
            }
            _ => 0,
        }
    }

    /// Which limit on its size as a type it is past.
    #[doc(hidden)]
    pub fn excess(&self) -> Option<String> {
        if self.depth() > MOST_DEPTH {
            Some(format!("`{self}` is nested more than {MOST_DEPTH} deep"))
        } else {
            (self.parts() > MOST_FIELDS).then(|| {
                format!("`{self}` has more than {MOST_FIELDS} fields, with those of its fields")
            })
        }
    }

    /// Why a field cannot have this type.
    #[doc(hidden)]
    pub fn unfit_for_field(&self) -> Option<String> {
        match self {
            Self::Void | Self::Llvm(_) | Self::Deferred(_) => {
                Some(format!("`{self}` has no layout in C, so a field cannot hold it"))
            }
            Self::Array(_, 0) => Some("an array's length is a number above 0, not `0`".into()),
            Self::Array(element, _) => element.unfit_for_field(),
            _ => self.unfit_for_value(),
        }
    }

    /// Why a parameter or a result cannot have this type. `void` passes, since a result can.
    #[doc(hidden)]
    pub fn unfit_for_value(&self) -> Option<String> {
        match self {
            Self::Array(..) => Some(format!("only a field can be an array such as `{self}`")),
            Self::Complex(part) if !matches!(**part, Self::F32 | Self::F64 | Self::CLongDouble) => {
                Some(format!(
                    "a complex number is of `f32`, `f64` or `c_longdouble`, not of `{part}`"
                ))
            }
            Self::Callback(signature) if signature.parameters.contains(&Self::Void) => {
                Some("a parameter cannot be `void`".into())
            }
            Self::Callback(signature) => signature.types().find_map(|(_, ty)| match ty {
                Self::Llvm(_) | Self::Deferred(_) => {
                    Some(format!("a callback has C's types, and `{ty}` is none"))
                }
                _ => ty.unfit_for_value(),
            }),
            _ => None,
        }
    }
}
