//! What `const` code knows of a Rust type, or of a type of a table.

use core::ffi::c_int;

use super::message::Message;

/// A type that either side of `#[implements]` has. rustc evaluates it once for each type.
#[derive(Clone, Copy)]
pub struct Description {
    /// As a table would spell it, or else as Rust does.
    pub name: &'static str,
    pub(super) form: Form,
    pub(super) size: usize,
    pub(super) align: usize,
    /// A hash of its form and layout, without any name. Two types with the same hash are passed
    /// alike.
    pub(super) id: u64,
    /// Any of [`Traits`].
    pub(super) traits: u16,
    /// The size of all that a reference or a `Box` gives access to.
    pub(super) pointee: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    /// A Rust type that does not implement `AbiType`.
    Unknown,
    /// A type of a table that Rust lacks.
    Foreign,
    Void,
    /// `llvm(iN)`, which has no sign.
    Signless,
    Integer {
        is_signed: bool,
    },
    Bool,
    Float,
    Pointer,
    /// The result and the parameters of a function pointer, unless an alias hides them.
    Callback(Option<&'static [Description]>),
    Array(&'static Description, usize),
    /// Its fields, and the alignment that they give it without its own `align`.
    Struct(&'static [Field], usize),
    Union(&'static [Field], usize),
}

/// What a Rust type says beyond how it travels.
pub(super) struct Traits;

impl Traits {
    /// It may write through the pointer.
    pub(super) const WRITES: u16 = 1;
    /// It may free what it points to.
    pub(super) const FREES: u16 = 1 << 1;
    /// Its bits are never all 0, and Rust guarantees that `Option` takes those for `None`.
    pub(super) const NON_ZERO: u16 = 1 << 2;
    pub(super) const OPTIONAL: u16 = 1 << 3;
    /// It is laid out as a scalar, but passed as a struct.
    pub(super) const ATOMIC: u16 = 1 << 4;
    // A struct has each of the remaining traits if one of its fields has it.
    pub(super) const UNINITIALISED: u16 = 1 << 5;
    /// It may change behind a shared reference.
    pub(super) const CELL: u16 = 1 << 6;
    pub(super) const FLOATS: u16 = 1 << 7;
    /// It has a field of no size.
    pub(super) const EMPTY_FIELD: u16 = 1 << 8;
    const INHERITED: u16 = Self::UNINITIALISED | Self::CELL | Self::FLOATS | Self::EMPTY_FIELD;
}

/// A field of a struct or a union.
#[derive(Clone, Copy)]
pub struct Field {
    /// Its name or its number.
    pub name: &'static str,
    /// Where it starts.
    pub offset: usize,
    /// Its type.
    pub ty: Description,
}

impl Field {
    /// The same fields, each where a `#[repr(C)]` struct would have it.
    pub const fn placed<const N: usize>(mut fields: [Self; N]) -> [Self; N] {
        let mut index = 1;
        while index < N {
            let end = fields[index - 1].offset + fields[index - 1].ty.size;
            fields[index].offset = end.next_multiple_of(fields[index].ty.align);
            index += 1;
        }
        fields
    }
}

const fn mix(id: u64, word: u64) -> u64 {
    (id ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
}

const fn id_of(name: &str) -> u64 {
    let (mut id, mut bytes) = (0, name.as_bytes());
    while let [byte, rest @ ..] = bytes {
        (id, bytes) = (mix(id, *byte as u64), rest);
    }
    id
}

impl Description {
    /// A type that its name says all about.
    pub(super) const fn simple<T>(name: &'static str, form: Form) -> Self {
        let traits = if let Form::Float = form { Traits::FLOATS } else { 0 };
        Self {
            name,
            form,
            size: size_of::<T>(),
            align: align_of::<T>(),
            id: id_of(name),
            traits,
            pointee: None,
        }
    }

    pub(super) const POINTER: Self = Self::simple::<*const u8>("ptr", Form::Pointer);

    /// A Rust type that does not implement `AbiType`.
    pub const fn unknown<T>(name: &'static str) -> Self {
        Self { name, id: 0, ..Self::simple::<T>("", Form::Unknown) }
    }

    /// A type of a table that Rust lacks.
    pub const fn foreign(name: &'static str) -> Self {
        Self::simple::<()>(name, Form::Foreign)
    }

    /// The `llvm(iN)` that is as wide as `T`.
    pub const fn signless<T>(name: &'static str) -> Self {
        Self::simple::<T>(name, Form::Signless)
    }

    /// The same type, under the name that a table has for it.
    pub const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    pub(super) const fn with(self, traits: u16) -> Self {
        Self { traits: self.traits | traits, ..self }
    }

    pub(super) const fn without(self, traits: u16) -> Self {
        Self { traits: self.traits & !traits, ..self }
    }

    pub(super) const fn has(&self, traits: u16) -> bool {
        self.traits & traits != 0
    }

    /// A reference or a `Box`.
    pub(super) const fn to<T>(traits: u16) -> Self {
        Self { pointee: Some(size_of::<T>()), ..Self::POINTER.with(Traits::NON_ZERO | traits) }
    }

    /// `&self` or `&mut self`, whose type a constant cannot always name.
    pub const fn receiver(is_mutable: bool) -> Self {
        Self::POINTER.with(if is_mutable {
            Traits::NON_ZERO | Traits::WRITES
        } else {
            Traits::NON_ZERO
        })
    }

    /// `OwnedFd` or `BorrowedFd`, which only `std` has.
    pub const fn file_descriptor() -> Self {
        // An `Option` of this takes -1 for `None`, and not 0. That does no harm, since no check on
        // an integer depends on which value it is.
        Self::simple::<c_int>("i32", Form::Integer { is_signed: true }).with(Traits::NON_ZERO)
    }

    /// A function pointer with this result and these parameters, if they are known.
    pub const fn callback(name: &'static str, types: Option<&'static [Self]>) -> Self {
        let mut id = id_of("fn");
        if let Some(mut left) = types {
            while let [ty, rest @ ..] = left {
                (id, left) = (mix(id, ty.id), rest);
            }
        }
        Self { name, id, form: Form::Callback(types), ..Self::POINTER.with(Traits::NON_ZERO) }
    }

    /// An `Option` of this.
    pub const fn optional(self) -> Self {
        match self.has(Traits::NON_ZERO) {
            true => self.without(Traits::NON_ZERO).with(Traits::OPTIONAL),
            false => Self { name: "Option<…>", form: Form::Unknown, id: 0, ..self },
        }
    }

    /// An array of `length` elements.
    pub const fn array(element: &'static Self, length: usize) -> Self {
        let (id, traits) =
            (mix(mix(id_of("[]"), element.id), length as u64), element.traits & Traits::INHERITED);
        Self {
            name: "[…]",
            form: Form::Array(element, length),
            size: element.size * length,
            id,
            traits,
            pointee: None,
            ..*element
        }
    }

    /// A `#[repr(C)]` struct or union. No field is aligned to more than `packing`, and the whole to
    /// at least `least_align`.
    pub const fn aggregate(
        name: &'static str,
        is_union: bool,
        (packing, least_align): (usize, usize),
        fields: &'static [Field],
    ) -> Self {
        let (mut id, mut traits, mut end, mut natural_align) = (is_union as u64, 0, 0, 1);
        let mut left = fields;
        while let [Field { offset, ty, .. }, rest @ ..] = left {
            id = mix(mix(id, *offset as u64 + 1), ty.id);
            traits |=
                ty.traits & Traits::INHERITED | if ty.size == 0 { Traits::EMPTY_FIELD } else { 0 };
            end = greater(end, *offset + ty.size);
            natural_align =
                greater(natural_align, if ty.align < packing { ty.align } else { packing });
            left = rest;
        }
        let align = greater(natural_align, least_align);
        let form = if is_union {
            Form::Union(fields, natural_align)
        } else {
            Form::Struct(fields, natural_align)
        };
        let id = mix(mix(id, natural_align as u64), align as u64);
        Self { name, form, size: end.next_multiple_of(align), align, id, traits, pointee: None }
    }

    /// A `#[repr(C)]` enum without fields, which is C's `int` unless the target makes it shorter.
    pub const fn c_enum<T>(int: Self) -> Self {
        if size_of::<T>() == int.size { int } else { Self::unknown::<T>("enum") }
    }

    /// A `#[repr(transparent)]` struct, which is its one field that has a size.
    pub const fn transparent(mut fields: &[Field]) -> Self {
        while let [Field { ty: Self { size: 0, .. }, .. }, rest @ ..] = fields {
            fields = rest;
        }
        match fields {
            [field, ..] => field.ty,
            [] => Self::simple::<()>("void", Form::Void),
        }
    }

    /// This, unless it is unknown and the other is not.
    pub const fn or(self, other: Option<Self>) -> Self {
        match other {
            Some(other) if !self.is_known() && other.is_known() => other,
            _ => self,
        }
    }

    pub(super) const fn is_known(&self) -> bool {
        match self.form {
            Form::Unknown => false,
            Form::Array(element, _) => element.is_known(),
            _ => true,
        }
    }

    /// Stops the build if a type that has a size is unknown.
    #[track_caller]
    pub const fn require_known(&self) {
        if !self.is_known() && self.size > 0 {
            self.fail_as_unknown()
        }
    }

    #[track_caller]
    pub(super) const fn fail_as_unknown(&self) -> ! {
        let advice = match self.name.as_bytes() {
            [b'&' | b'*', ..] if self.size > Self::POINTER.size => {
                "is a pointer with a length or a vtable, which C lacks; pass those apart, or in a `repr(C)` struct"
            }
            [b'O', b'p', b't', b'i', b'o', b'n', ..] => {
                "has no layout that C knows; only an `Option` of a reference, a `Box`, a `NonNull`, a `NonZero`, \
                 a callback or a file descriptor has one"
            }
            [b'f', b'n', b'(' | b' ', ..] => "has Rust's own convention; write `extern \"C\" fn`",
            _ => {
                "has no type in a table; if it is your own, give it `#[repr(C)]` and derive `AbiType`, or else pass it by reference"
            }
        };
        Message::new(&["`", self.name, "` "]).fail(&[advice])
    }
}

const fn greater(one: usize, other: usize) -> usize {
    if one > other { one } else { other }
}
