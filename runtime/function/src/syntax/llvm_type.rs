//! Reads types. The typed pointers of old modules are read as `ptr`, as LLVM does.

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use super::{Read, Reader};
use crate::LlvmType;
use crate::llvm_type::KEYWORDS;
use crate::value::Quoted;

pub(super) const MOST_NESTING: usize = 256;
const MOST_INTEGER_BITS: u32 = 1 << 23;

/// The width in a word such as `i32`, whether LLVM takes it or not.
fn integer_digits(word: &str) -> Option<&str> {
    let digits = word.strip_prefix('i')?;
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

/// `A`, `G` and `P` name the spaces of the stack, of globals and of code, as in `A5`. Any other name
/// is given to a kind of pointer, as in `p3(local):32:32`.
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
        let word = self.peek_word();
        self.rest().starts_with(['{', '<', '[', '%'])
            || matches!(word, "ptr" | "target")
            || integer_digits(word).is_some()
            || KEYWORDS.iter().any(|row| row.1 == word)
    }

    pub fn llvm_type(&mut self) -> Read<LlvmType> {
        let start = self.start();
        self.require(self.depth < MOST_NESTING, start, "types are nested more than 256 deep")?;
        self.require(self.types_left > 0, start, "this has more than 65,536 types in it")?;
        (self.depth, self.types_left) = (self.depth + 1, self.types_left - 1);
        let ty = self.pointee().and_then(|pointee| self.typed_pointers(pointee));
        self.depth -= 1;
        ty
    }

    fn typed_pointers(&mut self, mut ty: LlvmType) -> Read<LlvmType> {
        while self.is_at_pointer_suffix() {
            if self.eat("(") && !self.eat(")") {
                self.list(
                    |this| {
                        if this.eat("...") { Ok(LlvmType::Void) } else { this.llvm_type() }
                    },
                )?;
                self.expect(")")?;
            }
            ty = LlvmType::Pointer(self.address_space()?);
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

    fn pointee(&mut self) -> Read<LlvmType> {
        let start = self.start();
        let word = self.peek_word();
        if self.eat_word("ptr") {
            Ok(LlvmType::Pointer(self.address_space()?))
        } else if let Some(digits) = integer_digits(word) {
            self.word();
            let bits = digits.parse().ok().filter(|bits| (1..=MOST_INTEGER_BITS).contains(bits));
            let error = || self.error_since(start, "an integer type has 1 to 8,388,608 bits");
            bits.map(LlvmType::Integer).ok_or_else(error)
        } else if let Some((ty, _)) = KEYWORDS.into_iter().find(|row| row.1 == word) {
            self.word();
            Ok(ty)
        } else if self.eat_word("target") {
            self.parenthesised(Self::target_type)
        } else if self.eat("{") {
            self.fields().map(LlvmType::Struct)
        } else if self.eat("[") {
            let (count, element) = self.count_and_element()?;
            self.expect("]")?;
            self.require(element != LlvmType::X86Amx, start, "an array cannot hold `x86_amx`")?;
            Ok(LlvmType::Array(count, Box::new(element)))
        } else if self.eat("<") {
            let is_packed = self.eat("{");
            let ty =
                if is_packed { self.fields().map(LlvmType::PackedStruct) } else { self.vector() }?;
            self.expect(">")?;
            Ok(ty)
        } else if self.eat("%") {
            self.named_type(start)
        } else {
            Err(self.expected("an LLVM type"))
        }
    }

    fn element(&mut self) -> Read<LlvmType> {
        let start = self.start();
        match self.llvm_type()? {
            ty @ (LlvmType::Void | LlvmType::Label | LlvmType::Metadata | LlvmType::Token) => {
                Err(self.error_since(start, format!("`{ty}` cannot be an element")))
            }
            ty => Ok(ty),
        }
    }

    fn fields(&mut self) -> Read<Vec<LlvmType>> {
        let is_empty = self.rest().starts_with('}');
        let fields = if is_empty { Vec::new() } else { self.list(Self::element)? };
        self.expect("}")?;
        Ok(fields)
    }

    fn count_and_element(&mut self) -> Read<(u64, LlvmType)> {
        let count = self.number("a number of elements")?;
        self.expect("x")?;
        Ok((count, self.element()?))
    }

    fn vector(&mut self) -> Read<LlvmType> {
        let start = self.start();
        let is_scalable = self.eat_word("vscale");
        if is_scalable {
            self.expect("x")?;
        }
        let (count, element) = self.count_and_element()?;
        let count = u32::try_from(count).unwrap_or(0);
        self.require(count > 0, start, "a vector has 1 to 4,294,967,295 elements")?;
        let is_scalar =
            matches!(element, LlvmType::Integer(_) | LlvmType::Pointer(_)) || element.is_float();
        self.require(is_scalar, start, "a vector holds integers, floats or pointers")?;
        let vector = if is_scalable { LlvmType::ScalableVector } else { LlvmType::Vector };
        Ok(vector(count, Box::new(element)))
    }

    fn target_type(&mut self) -> Read<LlvmType> {
        let (name, types, numbers) = self.target_arguments()?;
        let mut arguments = Quoted(&name).to_string();
        arguments.extend(types.iter().map(|ty| format!(", {ty}")));
        arguments.extend(numbers.iter().map(|number| format!(", {number}")));
        Ok(LlvmType::Target(arguments))
    }

    /// What stands in the parentheses of `target(…)`: a name, types and numbers.
    pub(crate) fn target_arguments(&mut self) -> Read<(String, Vec<LlvmType>, Vec<u32>)> {
        let (name, mut types, mut numbers) = (self.string()?, Vec::new(), Vec::new());
        while self.eat(",") {
            if numbers.is_empty() && self.is_at_type() {
                types.push(self.llvm_type()?);
            } else {
                numbers.push(self.number("a number")?);
            }
        }
        Ok((name, types, numbers))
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
