//! The structs and functions of `bridge.cpp`, each behind a safe name.
//!
//! A [`RawContext`] or a [`Handle`] is valid while its MLIR context lives. Only a `Bridge`, which
//! borrows that context, and the dialects, which the context owns, use them.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::mem::transmute;
use std::ptr;

use melior::ir::operation::OperationRef;
use melior::ir::{self, AttributeLike, TypeLike};

use crate::callbacks::{CALLBACKS, Callbacks, Loaded};
use crate::row::Row;

#[repr(C)]
pub(crate) struct Slice<'a, T> {
    data: *const T,
    size: usize,
    borrow: PhantomData<&'a [T]>,
}

pub(crate) type Text<'a> = Slice<'a, u8>;

impl<'a, T> From<&'a [T]> for Slice<'a, T> {
    fn from(items: &'a [T]) -> Self {
        Self { data: items.as_ptr(), size: items.len(), borrow: PhantomData }
    }
}

impl<'a> From<&'a str> for Text<'a> {
    fn from(text: &'a str) -> Self {
        text.as_bytes().into()
    }
}

impl<'a, T> Slice<'a, T> {
    pub(crate) fn items(&self) -> &'a [T] {
        if self.size == 0 {
            return &[];
        }
        // SAFETY: both languages make a `Slice` only of items that outlive the call that it is for.
        unsafe { std::slice::from_raw_parts(self.data, self.size) }
    }
}

/// An attribute or a type of MLIR, or none.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Handle {
    pointer: *const c_void,
    pub(crate) is_type: bool,
}

// SAFETY: MLIR's attributes and types are shared between its threads.
unsafe impl Send for Handle {}
// SAFETY: as above.
unsafe impl Sync for Handle {}

// melior does not export the C API's structs, each of which is one pointer. So they have no name
// here.
#[allow(clippy::missing_transmute_annotations)]
impl Handle {
    pub(crate) const NONE: Self = Self { pointer: ptr::null(), is_type: false };

    pub(crate) fn of_attribute(attribute: ir::Attribute<'_>) -> (Self, RawContext) {
        let handle = Self { pointer: attribute.to_raw().ptr, is_type: false };
        (handle, RawContext::behind(attribute.context()))
    }

    pub(crate) fn of_type(ty: ir::Type<'_>) -> (Self, RawContext) {
        (Self { pointer: ty.to_raw().ptr, is_type: true }, RawContext::behind(ty.context()))
    }

    pub(crate) fn to_attribute<'c>(self) -> ir::Attribute<'c> {
        assert!(self.get().is_some() && !self.is_type);
        // SAFETY: it is an attribute, and `MlirAttribute` is its pointer.
        unsafe { ir::Attribute::from_raw(transmute(self.pointer)) }
    }

    pub(crate) fn to_type<'c>(self) -> ir::Type<'c> {
        assert!(self.get().is_some() && self.is_type);
        // SAFETY: it is a type, and `MlirType` is its pointer.
        unsafe { ir::Type::from_raw(transmute(self.pointer)) }
    }

    pub(crate) fn get(self) -> Option<Self> {
        (!self.pointer.is_null()).then_some(self)
    }

    /// A new `distinct` attribute that holds this attribute.
    pub(crate) fn make_distinct(self) -> Self {
        // SAFETY: the handle is valid.
        unsafe { attrgenMakeDistinct(self) }
    }

    /// What it holds, if it is a `distinct` attribute.
    pub(crate) fn referenced(self) -> Option<Self> {
        // SAFETY: the handle is valid, and is that of an attribute.
        if self.is_type { None } else { unsafe { attrgenReferenced(self) }.get() }
    }

    pub(crate) fn print(self) -> Printed {
        extern "C" fn take(
            printed: &mut Printed,
            aliases: Text<'_>,
            array: Text<'_>,
            identities: Slice<'_, Handle>,
            is_mutable: bool,
        ) {
            let [aliases, array] =
                [aliases, array].map(|text| String::from_utf8_lossy(text.items()).into_owned());
            let identities = identities.items().to_vec();
            *printed = Printed { aliases, array, identities, is_mutable };
        }
        let mut printed = Printed::default();
        // SAFETY: the handle is valid, and `take` is called before the function returns.
        unsafe { attrgenPrint(self, take, &mut printed) };
        printed
    }
}

/// A value as MLIR prints it.
#[derive(Default)]
pub(crate) struct Printed {
    /// The definitions of the aliases that `array` uses.
    pub(crate) aliases: String,
    /// It starts with `[value, identity...]`.
    pub(crate) array: String,
    /// The `distinct` attributes and the resources in the value, whose text does not say which they
    /// are.
    pub(crate) identities: Vec<Handle>,
    pub(crate) is_mutable: bool,
}

/// What MLIR keeps of a value of a loaded dialect.
#[repr(C)]
pub(crate) struct Held<'a> {
    pub(crate) serial: usize,
    pub(crate) parts: Slice<'a, Handle>,
    pub(crate) ty: Handle,
    pub(crate) is_memref_element: bool,
    pub(crate) is_vector_element: bool,
}

/// An operation that MLIR has lent for one call.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct RawOperation<'a>(*mut c_void, PhantomData<&'a ()>);

impl<'a> RawOperation<'a> {
    #[allow(clippy::missing_transmute_annotations)]
    pub(crate) fn get(self) -> OperationRef<'a, 'a> {
        // SAFETY: the operation lives through the call, and `MlirOperation` is its pointer.
        unsafe { OperationRef::from_raw(transmute(self.0)) }
    }
}

/// What is verified of an operation.
#[repr(C)]
pub(crate) struct View<'a> {
    pub(crate) operation: RawOperation<'a>,
    pub(crate) operand_types: Slice<'a, Handle>,
    pub(crate) result_types: Slice<'a, Handle>,
    /// One for each of [`Row::attribute_names`].
    pub(crate) attributes: Slice<'a, Handle>,
    pub(crate) block_counts: Slice<'a, usize>,
    pub(crate) successor_count: usize,
}

#[repr(C)]
struct OperationSpec<'a> {
    name: Text<'a>,
    attributes: Slice<'a, Text<'a>>,
    traits: Slice<'a, Text<'a>>,
    defaults: Slice<'a, Handle>,
    row: *const c_void,
    has_effects: bool,
    has_hook: bool,
    speculatability: i32,
}

#[repr(C)]
pub(crate) struct Effect {
    pub(crate) kind: EffectKind,
    pub(crate) target: Target,
    pub(crate) is_on_stack: bool,
    /// That of the operand or the result.
    pub(crate) index: usize,
}

#[repr(u8)]
#[derive(Clone, Copy)]
pub(crate) enum EffectKind {
    Allocate,
    Free,
    Read,
    Write,
}

#[repr(u8)]
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Anything,
    Operand,
    Result,
}

/// A C++ string that a callback writes its error to.
#[repr(transparent)]
pub(crate) struct ErrorSink(*mut c_void);

impl ErrorSink {
    pub(crate) fn write(&self, text: &str) {
        // SAFETY: only C++ makes a sink, and what it points to outlives the callback.
        unsafe { attrgenAppendText(self.0, text.into()) }
    }
}

/// A C++ list of the pieces of a printed body.
#[repr(transparent)]
pub(crate) struct BodySink(*mut c_void);

impl BodySink {
    pub(crate) fn push(&self, text: &str, then: Handle) {
        // SAFETY: as for `ErrorSink`.
        unsafe { attrgenAppendPiece(self.0, text.into(), then) }
    }
}

/// A C++ list of effects.
#[repr(transparent)]
pub(crate) struct EffectSink(*mut c_void);

impl EffectSink {
    pub(crate) fn push(&self, effect: Effect) {
        // SAFETY: as for `ErrorSink`.
        unsafe { attrgenAppendEffect(self.0, effect) }
    }
}

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct RawContext(*mut c_void);

// SAFETY: MLIR's threads share their context. It is only changed in `load`, which borrows melior's.
unsafe impl Send for RawContext {}
// SAFETY: as above.
unsafe impl Sync for RawContext {}

impl RawContext {
    pub(crate) fn of(context: &melior::Context) -> Self {
        Self(context.to_raw().ptr)
    }

    fn behind(context: melior::ContextRef<'_>) -> Self {
        // SAFETY: the reference is used while `context` lives.
        Self::of(unsafe { context.to_ref() })
    }

    /// Whether the dialect is loaded, or in the registry.
    pub(crate) fn has_dialect(self, name: &str) -> bool {
        // SAFETY: the context is valid.
        unsafe { attrgenHasDialect(self, name.into()) }
    }

    /// Gives MLIR dialects that it lacks. The context drops them at its own end.
    pub(crate) fn add_dialects(self, dialects: Vec<Loaded>) {
        let add = |dialect: Loaded| {
            assert!(!self.has_dialect(dialect.name));
            let owned = Box::into_raw(Box::new(dialect));
            // SAFETY: nothing changes the box until `release` frees it, after the last callback.
            unsafe {
                attrgenAddDialect(self, (*owned).name.into(), &CALLBACKS, owned.cast());
                &*owned
            }
        };
        // The default of an operation's attribute may be a value of any of them.
        for dialect in dialects.into_iter().map(add).collect::<Vec<_>>() {
            for row in &dialect.rows {
                // SAFETY: the dialect has just been added, and owns the row.
                unsafe { self.add_operation(dialect.name, row) }
            }
        }
    }

    /// # Safety
    ///
    /// The bridge must have loaded the dialect, and `row` must live as long as that.
    unsafe fn add_operation(self, dialect: &str, row: &Row) {
        let [attributes, traits] = [&row.attribute_names, &row.told_traits]
            .map(|names| names.iter().map(|&name| name.into()).collect::<Vec<Text<'_>>>());
        let defaults = row.defaults();
        let spec = OperationSpec {
            name: row.operation.name().into(),
            attributes: attributes.as_slice().into(),
            traits: traits.as_slice().into(),
            defaults: defaults.as_slice().into(),
            row: ptr::from_ref(row).cast(),
            has_effects: row.operation.effects().is_some(),
            has_hook: row.hook.is_some(),
            speculatability: row.operation.fixed_speculatability().map_or(-1, speculation_code),
        };
        // SAFETY: the caller promises it.
        unsafe { attrgenAddOperation(self, dialect.into(), &spec) }
    }

    /// The value of a dialect that [`add_dialects`](Self::add_dialects) has added.
    pub(crate) fn make_own(self, dialect: &str, held: &Held<'_>, is_type: bool) -> Handle {
        // SAFETY: the context is valid, and MLIR copies the parts.
        unsafe { attrgenMakeOwn(self, dialect.into(), held, is_type) }
    }

    /// The reverse of [`Handle::print`]. The error is MLIR's first.
    pub(crate) fn parse(self, printed: &Printed, is_type: bool) -> Result<Handle, String> {
        extern "C" fn take(error: &mut Option<String>, text: Text<'_>) {
            error.get_or_insert_with(|| String::from_utf8_lossy(text.items()).into_owned());
        }
        let (aliases, array) = (printed.aliases.as_str().into(), printed.array.as_str().into());
        let (identities, mut error) = (printed.identities.as_slice().into(), None);
        // SAFETY: the context and the handles are valid, and `take` is not kept.
        let value =
            unsafe { attrgenParse(self, aliases, array, identities, is_type, take, &mut error) };
        value.get().ok_or_else(|| error.unwrap_or_else(|| "it gives no reason".into()))
    }

    #[allow(clippy::missing_transmute_annotations)]
    pub(crate) fn read_module<'c>(self, name: &str, contents: &[u8]) -> Option<ir::Module<'c>> {
        // SAFETY: MLIR copies both texts, and gives up the module. `MlirModule` is its pointer.
        unsafe {
            let module = attrgenReadModule(self, name.into(), contents.into());
            ir::Module::from_option_raw(transmute(module))
        }
    }
}

/// Whether C++ can tell MLIR of the trait.
pub(crate) fn knows_trait(name: &str) -> bool {
    // SAFETY: it only reads the name.
    unsafe { attrgenKnowsTrait(name.into()) }
}

pub(crate) fn speculation_code(answer: attrgen_runtime::Speculatability) -> i32 {
    use attrgen_runtime::Speculatability::{RecursivelySpeculatable, Speculatable};
    match answer {
        Speculatable => 1,
        RecursivelySpeculatable => 2,
        _ => 0,
    }
}

// C++ passes the Rust types in these signatures back without looking into them.
#[allow(improper_ctypes)]
unsafe extern "C" {
    fn attrgenAppendText(to: *mut c_void, text: Text<'_>);
    fn attrgenAppendPiece(body: *mut c_void, text: Text<'_>, part: Handle);
    fn attrgenAppendEffect(effects: *mut c_void, effect: Effect);
    fn attrgenHasDialect(context: RawContext, name: Text<'_>) -> bool;
    fn attrgenKnowsTrait(name: Text<'_>) -> bool;
    fn attrgenAddDialect(
        context: RawContext,
        name: Text<'static>,
        callbacks: &'static Callbacks,
        data: *const c_void,
    );
    fn attrgenAddOperation(context: RawContext, dialect: Text<'_>, spec: &OperationSpec<'_>);
    fn attrgenMakeOwn(
        context: RawContext,
        dialect: Text<'_>,
        held: &Held<'_>,
        is_type: bool,
    ) -> Handle;
    fn attrgenMakeDistinct(referenced: Handle) -> Handle;
    fn attrgenReferenced(value: Handle) -> Handle;
    fn attrgenPrint(
        value: Handle,
        take: extern "C" fn(&mut Printed, Text<'_>, Text<'_>, Slice<'_, Handle>, bool),
        state: &mut Printed,
    );
    fn attrgenParse(
        context: RawContext,
        aliases: Text<'_>,
        array: Text<'_>,
        identities: Slice<'_, Handle>,
        is_type: bool,
        take_error: extern "C" fn(&mut Option<String>, Text<'_>),
        state: &mut Option<String>,
    ) -> Handle;
    fn attrgenReadModule(context: RawContext, name: Text<'_>, contents: Text<'_>) -> *const c_void;
}
