//! Reads types. The typed pointers of old modules are read as `ptr`, as LLVM does.

use alloc::boxed::Box;
use alloc::format;
use alloc::vec::Vec;

use super::{Read, Reader};
use crate::ir::{LlvmType, OpenType, Size, Type};
use crate::text::words::{TYPE_WORDS, integer_digits, starts_type};

const MOST_NESTING: usize = 256;
const MOST_INTEGER_BITS: u32 = 1 << 23;

/// `A`, `G` and `P` name the spaces of the stack, of globals and of code, as in `A5`. Any other
/// name is given to a kind of pointer, as in `p3(local):32:32`.
fn address_space_in(data_layout: &str, name: &str) -> Option<u32> {
    let mut parts = data_layout.rsplit('-');
    if matches!(name, "A" | "G" | "P") {
        return parts.find_map(|part| part.strip_prefix(name)).unwrap_or("0").parse().ok();
    }
    parts.find_map(|part| {
        let (head, _) = part.strip_prefix('p')?.split_once(&format!("({name})"))?;
        // Letters for flags may stand before the number.
        match head.trim_start_matches(char::is_alphabetic) {
            "" => Some(0),
            digits => digits.parse().ok(),
        }
    })
}

impl Reader<'_> {
    pub fn is_at_type(&self) -> bool {
        self.rest().starts_with(['{', '<', '[', '%']) || starts_type(self.peek_word())
    }

    pub fn llvm_type(&mut self) -> Read<LlvmType> {
        let start = self.start();
        let known = self.open_type()?.into_known();
        known.ok_or_else(|| self.error_since(start, "this type cannot depend on the target"))
    }

    /// A type that depends on the target only if it stands in a definition file.
    pub fn open_type(&mut self) -> Read<OpenType> {
        let start = self.start();
        self.spend(start, 1, 1)?;
        self.depth += 1;
        let ty = self.pointee().and_then(|pointee| self.typed_pointers(pointee.settled()));
        self.depth -= 1;
        ty
    }

    /// Counts `types` more types, which nest `levels` deeper, against the limits.
    fn spend(&mut self, start: usize, types: usize, levels: usize) -> Read<()> {
        self.require(
            self.depth + levels <= MOST_NESTING,
            start,
            "types are nested more than 256 deep",
        )?;
        self.require(types <= self.types_left, start, "this has more than 65,536 types in it")?;
        self.types_left -= types;
        Ok(())
    }

    /// A number, or in a definition file also `size_of(T)` or `align_of(T)`.
    pub(super) fn size(&mut self, what: &str) -> Read<Size> {
        let measure = match (self.source_types, self.peek_word()) {
            (Some(_), "size_of") => Size::Of,
            (Some(_), "align_of") => Size::AlignOf,
            _ => return self.number(what).map(Size::Known),
        };
        self.word();
        self.parenthesised(|this| {
            let ty = this.source_type().filter(|ty| ty.unfit_for_field().is_none());
            let ty = ty.ok_or_else(|| this.expected("a type that has a layout in C"))?;
            this.word();
            Ok(measure(ty))
        })
    }

    /// The type of a definition file that the next word names.
    fn source_type(&self) -> Option<Type> {
        let (declared, word) = (self.source_types?, self.peek_word());
        Type::named(word).or_else(|| declared(word))
    }

    fn typed_pointers(&mut self, mut ty: OpenType) -> Read<OpenType> {
        while self.is_at_pointer_suffix() {
            if self.eat("(") && !self.eat(")") {
                self.list(
                    |this| if this.eat("...") { Ok(()) } else { this.open_type().map(drop) },
                )?;
                self.expect(")")?;
            }
            ty = OpenType::Known(LlvmType::Pointer(self.address_space()?));
            self.expect("*")?;
        }
        Ok(ty)
    }

    fn is_at_pointer_suffix(&self) -> bool {
        self.rest().starts_with(['*', '(']) || self.peek_word() == "addrspace"
    }

    pub(super) fn address_space(&mut self) -> Read<u32> {
        let start = self.start();
        if !self.eat_word("addrspace") {
            return Ok(0);
        }
        let space = self.parenthesised(|this| {
            let is_named = this.rest().starts_with('"');
            if is_named { this.named_address_space() } else { this.number("an address space") }
        })?;
        self.require(space < 1 << 24, start, "an address space must fit in 24 bits")?;
        Ok(space)
    }

    fn named_address_space(&mut self) -> Read<u32> {
        let (start, name) = (self.start(), self.string()?);
        let Some(layout) = self.data_layout else {
            let message = "only a module's data layout gives this a meaning; write the number";
            return Err(self.error_since(start, message));
        };
        address_space_in(layout, &name).ok_or_else(|| {
            self.error_since(start, format!("the data layout names no address space `{name}`"))
        })
    }

    fn pointee(&mut self) -> Read<OpenType> {
        let (start, word) = (self.start(), self.peek_word());
        if self.eat_word("ptr") {
            Ok(OpenType::Known(LlvmType::Pointer(self.address_space()?)))
        } else if let Some(digits) = integer_digits(word) {
            self.word();
            let bits = digits.parse().ok().filter(|bits| (1..=MOST_INTEGER_BITS).contains(bits));
            let error = || self.error_since(start, "an integer type has 1 to 8,388,608 bits");
            Ok(OpenType::Known(LlvmType::Integer(bits.ok_or_else(error)?)))
        } else if let Some((ty, _)) = TYPE_WORDS.iter().find(|row| row.1 == word) {
            self.word();
            Ok(OpenType::Known(ty.clone()))
        } else if self.eat_word("target") {
            self.parenthesised(Self::target_type)
        } else if self.eat("{") {
            self.fields().map(OpenType::Struct)
        } else if self.eat("[") {
            self.array(start)
        } else if self.eat("<") {
            let is_packed = self.eat("{");
            let ty =
                if is_packed { self.fields().map(OpenType::PackedStruct) } else { self.vector() }?;
            self.expect(">")?;
            Ok(ty)
        } else if self.eat("%") {
            self.named_type(start).map(OpenType::Known)
        } else if let Some(ty) =
            self.source_type().filter(|ty| ty.follows_target() || Type::named(word).is_none())
        {
            self.word();
            let ty = opened(ty);
            self.spend(start, ty.parts(), ty.depth()).map(|()| ty)
        } else {
            Err(self.expected("an LLVM type"))
        }
    }

    fn element(&mut self) -> Read<OpenType> {
        use LlvmType::{Label, Metadata, Token, Void};

        let start = self.start();
        match self.open_type()? {
            OpenType::Known(ty @ (Void | Label | Metadata | Token)) => {
                Err(self.error_since(start, format!("`{ty}` cannot be an element")))
            }
            ty => Ok(ty),
        }
    }

    fn fields(&mut self) -> Read<Vec<OpenType>> {
        let is_empty = self.rest().starts_with('}');
        let fields = if is_empty { Vec::new() } else { self.list(Self::element)? };
        self.expect("}")?;
        Ok(fields)
    }

    fn count_and_element(&mut self) -> Read<(Size, Box<OpenType>)> {
        let start = self.start();
        let count = self.size("a number of elements")?;
        let fits = count.known().is_none_or(|count| u64::try_from(count).is_ok());
        self.require(fits, start, "expected a number of elements")?;
        self.expect("x")?;
        Ok((count, Box::new(self.element()?)))
    }

    fn array(&mut self, start: usize) -> Read<OpenType> {
        let (count, element) = self.count_and_element()?;
        self.expect("]")?;
        let is_tile = *element == OpenType::Known(LlvmType::X86Amx);
        self.require(!is_tile, start, "an array cannot hold `x86_amx`")?;
        Ok(OpenType::Array(count, element))
    }

    fn vector(&mut self) -> Read<OpenType> {
        let start = self.start();
        let is_scalable = self.eat_word("vscale");
        if is_scalable {
            self.expect("x")?;
        }
        let (count, element) = self.count_and_element()?;
        let fits = count.known().is_none_or(|count| (1..=u32::MAX.into()).contains(&count));
        self.require(fits, start, "a vector has 1 to 4,294,967,295 elements")?;
        let is_scalar = match &*element {
            OpenType::Known(ty) => ty.scalar_bits() != 0 || matches!(ty, LlvmType::Pointer(_)),
            OpenType::Source(ty) => !ty.is_composite(),
            _ => false,
        };
        self.require(is_scalar, start, "a vector holds integers, floats or pointers")?;
        let vector = if is_scalable { OpenType::ScalableVector } else { OpenType::Vector };
        Ok(vector(count, element))
    }

    fn target_type(&mut self) -> Read<OpenType> {
        let (name, mut types, mut numbers) = (self.string()?, Vec::new(), Vec::new());
        while self.eat(",") {
            if numbers.is_empty() && (self.is_at_type() || self.source_type().is_some()) {
                types.push(self.open_type()?);
            } else {
                numbers.push(self.number("a number")?);
            }
        }
        Ok(OpenType::Target(name, types, numbers))
    }

    fn named_type(&mut self, start: usize) -> Read<LlvmType> {
        let name = self.name()?;
        // What a typed pointer points to is of no account, and may be the type that holds it.
        if self.is_at_pointer_suffix() {
            return Ok(LlvmType::Void);
        }
        let body = (self.named_types)(&name)
            .ok_or_else(|| self.error_since(start, format!("the type `%{name}` is not defined")))?;
        let mut inner = Reader { text: body, at: 0, ..*self };
        if inner.eat_word("opaque") {
            return Err(self.error_since(start, format!("the type `%{name}` is opaque")));
        }
        let ty = inner.llvm_type().map_err(|error| self.error_since(start, error.message));
        self.types_left = inner.types_left;
        ty
    }
}

/// A definition's type where LLVM IR wants one.
fn opened(ty: Type) -> OpenType {
    match ty {
        Type::Deferred(open) => *open,
        _ => ty.on_every_target().map_or(OpenType::Source(ty), OpenType::Known),
    }
}
