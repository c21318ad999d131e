//! What a compiler holds after `load`.

use std::any::type_name;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use attrgen_runtime::dialect::{Attribute, Definition, Error, Part, Type};
use melior::ir;

use crate::Ignored;
use crate::callbacks::catch;
use crate::ffi::{Handle, RawContext};
use crate::values::Values;

/// Converts attributes and types between their Rust values and melior's handles.
///
/// It serves the loaded dialects, MLIR's own and the builtins. A `distinct` attribute keeps its
/// identity in both directions, across all calls. The dialects stay loaded when it is dropped.
#[derive(Clone)]
pub struct Bridge<'c> {
    values: Arc<Values>,
    /// Like the context, it stays on one thread, since MLIR's locks may be turned off.
    context: PhantomData<&'c melior::Context>,
}

impl<'c> Bridge<'c> {
    /// The caller chooses a `'c` for which the context lives.
    pub(crate) fn new(values: Arc<Values>) -> Self {
        Self { values, context: PhantomData }
    }

    /// MLIR's handle for an attribute. It fails if a verifier or MLIR refuses the value.
    pub fn attribute(&self, value: impl Into<Attribute>) -> Result<ir::Attribute<'c>, Error> {
        catch(|| self.values.to_mlir(&Part::Attribute(value.into()))).map(Handle::to_attribute)
    }

    /// MLIR's handle for a type. It fails if a verifier or MLIR refuses the value.
    pub fn ty(&self, value: impl Into<Type>) -> Result<ir::Type<'c>, Error> {
        catch(|| self.values.to_mlir(&Part::Type(value.into()))).map(Handle::to_type)
    }

    /// The Rust value of an attribute. One that has no registered definition is an `OpaqueAttr`.
    pub fn read_attribute(&self, attribute: ir::Attribute<'_>) -> Result<Attribute, Error> {
        self.values.attribute(self.checked(Handle::of_attribute(attribute))?)
    }

    /// The Rust value of a type. One that has no registered definition is an `OpaqueType`.
    pub fn read_type(&self, ty: ir::Type<'_>) -> Result<Type, Error> {
        self.values.ty(self.checked(Handle::of_type(ty))?)
    }

    /// As [`read_attribute`](Self::read_attribute), and fails unless the attribute is a `T`.
    pub fn read_attribute_as<T>(&self, attribute: ir::Attribute<'_>) -> Result<T, Error>
    where
        T: Definition<Kind = Attribute>,
    {
        let value = self.read_attribute(attribute)?;
        value.downcast_ref().cloned().ok_or_else(|| wrong_kind::<T>(&value))
    }

    /// As [`read_type`](Self::read_type), and fails unless the type is a `T`.
    pub fn read_type_as<T: Definition<Kind = Type>>(&self, ty: ir::Type<'_>) -> Result<T, Error> {
        let value = self.read_type(ty)?;
        value.downcast_ref().cloned().ok_or_else(|| wrong_kind::<T>(&value))
    }

    /// Reads and verifies a module, from text or from bytecode. Diagnostics call the file `name`.
    pub fn read_module(&self, name: &str, contents: &[u8]) -> Option<ir::Module<'c>> {
        self.values.mlir.read_module(name, contents)
    }

    /// What the definitions of the operations leave to C++, and so is neither verified nor known to
    /// MLIR. An operation with a [hook](crate::Loader::verify) is not listed.
    pub fn ignored(&self) -> &[Ignored] {
        &self.values.ignored
    }

    fn checked(&self, (handle, context): (Handle, RawContext)) -> Result<Handle, Error> {
        match context == self.values.mlir {
            true => Ok(handle),
            false => Err("the value belongs to another MLIR context than the bridge".into()),
        }
    }
}

impl fmt::Debug for Bridge<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bridge").finish_non_exhaustive()
    }
}

fn wrong_kind<T>(value: &dyn fmt::Display) -> Error {
    format!("`{value:.200}` is not registered as a `{}`", type_name::<T>()).into()
}
