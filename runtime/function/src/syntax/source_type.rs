//! Reads a definition's types as a table holds them, with each struct written out where it is used.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Read, Reader};
use crate::aggregate::Definition;
use crate::deferred::Part;
use crate::{Attribute, Type};

impl Reader<'_> {
    /// A type that has a layout in C: a scalar, an array, a struct or a union.
    pub(crate) fn c_type(&mut self) -> Read<Type> {
        let start = self.start();
        self.require(self.depth < super::llvm_type::MOST_NESTING, start, "this is too deep")?;
        self.depth += 1;
        let ty = match self.peek_word() {
            "struct" | "union" => self.aggregate(),
            "" if self.eat("[") => self.array(),
            word => {
                let scalar = Type::named(word).filter(|ty| *ty != Type::Void);
                scalar.ok_or_else(|| self.expected("a type")).inspect(|_| _ = self.word())
            }
        };
        self.depth -= 1;
        ty
    }

    fn array(&mut self) -> Read<Type> {
        let element = self.c_type()?;
        // To `eat`, a semicolon starts a comment.
        let is_closed = self.text[self.at..].starts_with(';');
        self.require(is_closed, self.at, "expected `;`")?;
        self.at += 1;
        let length: core::num::NonZeroU64 = self.number("a length above 0")?;
        self.expect("]")?;
        Ok(Type::Array(Box::new(element), length.get()))
    }

    fn aggregate(&mut self) -> Read<Type> {
        let is_union = self.word() == "union";
        let mut definition = Definition { is_union, name: self.name()?, ..Definition::default() };
        if self.eat_word("with") {
            definition.is_packed = self.eat_word("packed");
            if (!definition.is_packed || self.eat(",")) && self.eat_word("align") {
                let (start, bytes) = (self.start(), self.number::<u64>("a number of bytes")?);
                self.require(bytes.is_power_of_two(), start, "it must be a power of two")?;
                definition.align = Some(bytes);
            }
        }
        self.expect("{")?;
        definition.fields = self.list(|this| {
            let name = this.name()?;
            this.expect(":")?;
            Ok((name, this.c_type()?))
        })?;
        self.expect("}")?;
        Ok(Type::Aggregate(definition.into()))
    }

    /// Cuts text of LLVM IR at each place that depends on the target.
    pub(crate) fn parts(&mut self) -> Read<Vec<Part>> {
        let (mut parts, mut copied) = (Vec::new(), self.at);
        while let Some(first) = self.rest().chars().next() {
            let start = self.start();
            match self.open_part(first)? {
                Some(part) => parts.extend([Part::Text(self.text[copied..start].into()), part]),
                None => continue,
            }
            copied = self.at;
        }
        parts.push(Part::Text(self.text[copied..].into()));
        Ok(parts)
    }

    /// Reads what depends on the target, or else passes over one token.
    fn open_part(&mut self, first: char) -> Read<Option<Part>> {
        let word = self.peek_word();
        if self.eat_word("size_of") {
            return Ok(Some(Part::SizeOf(self.parenthesised(Self::c_type)?)));
        } else if self.eat_word("align_of") {
            return Ok(Some(Part::AlignOf(self.parenthesised(Self::c_type)?)));
        } else if matches!(word, "struct" | "union")
            || Type::named(word).is_some_and(|ty| ty.follows_target() && ty != Type::I128)
        {
            return Ok(Some(Part::Type(self.c_type()?)));
        } else if first == '"' {
            self.string()?;
        } else {
            self.at = self.start() + word.len().max(first.len_utf8());
        }
        Ok(None)
    }

    /// One or more, up to the end of the text.
    pub(crate) fn attributes(&mut self) -> Read<Vec<Attribute>> {
        let mut attributes = alloc::vec![self.attribute()?];
        while !self.rest().is_empty() {
            attributes.push(self.attribute()?);
        }
        Ok(attributes)
    }
}
