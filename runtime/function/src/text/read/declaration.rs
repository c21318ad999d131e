//! Reads a function's header and an attribute group, and notes where each part stands.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use super::{Read, Reader, SyntaxError};
use crate::ir::{Attribute, Declaration, Error, Kind, LlvmType, Slot};

/// An attribute where it stands in a text.
#[derive(Clone, Debug)]
pub struct Written {
    pub slot: Slot,
    pub attribute: Attribute,
    pub range: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct WrittenType {
    pub ty: LlvmType,
    pub range: Range<usize>,
    /// A parameter's name, without its `%`.
    pub name: Option<String>,
}

#[derive(Debug)]
pub struct WrittenDeclaration {
    pub symbol: String,
    pub symbol_range: Range<usize>,
    pub result: WrittenType,
    pub parameters: Vec<WrittenType>,
    pub is_variadic: bool,
    pub attributes: Vec<Written>,
    /// Each `#N`.
    pub groups: Vec<(u32, Range<usize>)>,
    /// The end of the keyword and its metadata.
    pub header_start: usize,
    /// The end of the closing parenthesis.
    pub parameters_end: usize,
}

impl WrittenDeclaration {
    /// Without attributes.
    pub fn bare(&self) -> Declaration {
        let parameters = self.parameters.iter().map(|each| each.ty.clone()).collect();
        Declaration::new(&*self.symbol, parameters, self.result.ty.clone(), self.is_variadic)
    }
}

impl Reader<'_> {
    /// Reads from `declare` to the end of the text, or from `define` to the end of the attributes.
    pub fn declaration(&mut self) -> Read<WrittenDeclaration> {
        let is_definition = self.eat_word("define");
        if !is_definition {
            self.expect("declare")?;
        }
        self.metadata();
        let header_start = self.at;
        let mut attributes = Vec::new();
        while !self.is_at_type() {
            let mut written = self.written(Slot::Result)?;
            if written.attribute.kind <= Kind::Convention {
                written.slot = Slot::Function;
                let is_in_order = attributes.last().is_none_or(|last: &Written| {
                    last.slot == Slot::Function && last.attribute.kind < written.attribute.kind
                });
                let order =
                    "the order is linkage, `dso_local`, visibility, DLL storage, convention";
                self.require(is_in_order, written.range.start, order)?;
            }
            attributes.push(written);
        }
        let result = self.written_type()?;
        let symbol_start = self.start();
        self.expect("@")?;
        let symbol = self.name()?;
        let symbol_range = symbol_start..self.at;
        let (parameters, is_variadic) =
            self.parenthesised(|this| this.parameters(&mut attributes))?;
        let parameters_end = self.at;
        let groups = self.function_attributes(is_definition, &mut attributes)?;
        Ok(WrittenDeclaration {
            symbol,
            symbol_range,
            result,
            parameters,
            is_variadic,
            attributes,
            groups,
            header_start,
            parameters_end,
        })
    }

    /// Reads `{ ATTRIBUTES }`.
    pub fn group(&mut self) -> Read<Vec<Written>> {
        self.expect("{")?;
        let mut attributes = Vec::new();
        while !self.eat("}") {
            attributes.push(self.written(Slot::Function)?);
        }
        Ok(attributes)
    }

    /// Passes over attachments, such as `!dbg !7` and `!type !{i32 0, !"name"}`.
    fn metadata(&mut self) {
        let mut depth = 0;
        while (depth > 0 || self.rest().starts_with('!'))
            && let Some((_, token)) = self.token()
        {
            match token {
                "!" if self.eat("{") => depth += 1,
                _ if token.starts_with("!DI") && self.eat("(") => depth += 1,
                "{" | "(" => depth += 1,
                "}" | ")" => depth -= 1,
                _ => {}
            }
        }
    }

    pub fn written(&mut self, slot: Slot) -> Read<Written> {
        let start = self.start();
        let attribute = self.attribute()?;
        Ok(Written { slot, attribute, range: start..self.at })
    }

    pub fn written_type(&mut self) -> Read<WrittenType> {
        let start = self.start();
        let ty = self.llvm_type()?;
        Ok(WrittenType { ty, range: start..self.at, name: None })
    }

    /// Reads up to the closing parenthesis. It gives the types, and whether `...` follows them.
    pub fn parameters(&mut self, attributes: &mut Vec<Written>) -> Read<(Vec<WrittenType>, bool)> {
        let mut parameters = Vec::new();
        let mut has_more = !self.rest().starts_with(')');
        while has_more {
            if self.eat("...") {
                return Ok((parameters, true));
            }
            let mut parameter = self.written_type()?;
            while !self.rest().starts_with([',', ')', '%']) {
                attributes.push(self.written(Slot::Parameter(parameters.len()))?);
            }
            if self.eat("%") {
                parameter.name = Some(self.name()?);
            }
            parameters.push(parameter);
            has_more = self.eat(",");
        }
        Ok((parameters, false))
    }

    /// Reads `#N`.
    pub fn group_number(&mut self) -> Read<(u32, Range<usize>)> {
        let start = self.start();
        self.expect("#")?;
        Ok((self.number("the number of an attribute group")?, start..self.at))
    }

    fn function_attributes(
        &mut self,
        is_definition: bool,
        into: &mut Vec<Written>,
    ) -> Read<Vec<(u32, Range<usize>)>> {
        let mut groups = Vec::new();
        while let Some(first) = self.rest().chars().next() {
            let start = self.start();
            match (first, self.peek_word()) {
                // Only constants, metadata and the body are left.
                (_, "prefix" | "prologue") => break,
                ('{' | '!', _) | (_, "personality") if is_definition => break,
                (_, "comdat") if is_definition => {
                    self.word();
                    if self.rest().starts_with('(') {
                        self.parenthesised(|this| Ok(this.token()))?;
                    }
                    continue;
                }
                ('#', _) => {
                    groups.push(self.group_number()?);
                    continue;
                }
                _ => {}
            }
            let written = self.written(Slot::Function)?;
            let kind = written.attribute.kind;
            if kind <= Kind::Convention {
                let message = format!("`{}` stands before the result type", written.attribute);
                return Err(self.error_since(start, message));
            }
            into.push(written);
        }
        Ok(groups)
    }
}

/// The body of a named type in a module as LLVM prints it.
pub(super) fn named_type<'a>(module: &'a str, name: &str) -> Option<&'a str> {
    module.lines().filter_map(|line| line.trim_start().strip_prefix('%')).find_map(|line| {
        let mut reader = Reader::new(line, 0, &|_| None);
        let is_it = reader.name().ok()? == name && reader.eat("=") && reader.eat_word("type");
        is_it.then(|| reader.rest())
    })
}

/// The one declaration in a module as LLVM prints it, and its attributes with the groups'.
pub(crate) fn read_module(text: &str) -> Result<(Declaration, Vec<(Slot, Attribute)>), Error> {
    let lines = || text.lines().map(str::trim_start);
    let named_types = |name: &str| named_type(text, name);
    let mut declarations = lines().filter(|line| line.starts_with("declare"));
    let (Some(line), None) = (declarations.next(), declarations.next()) else {
        return Err(Error::Syntax("expected exactly one `declare` line".into()));
    };
    let mut written = Reader::new(line, 0, &named_types).declaration()?;
    for (number, range) in core::mem::take(&mut written.groups) {
        let start = format!("attributes #{number} =");
        let missing = || SyntaxError::new(format!("there is no group #{number}"), range);
        let group = lines().find_map(|line| line.strip_prefix(&*start)).ok_or_else(missing)?;
        written.attributes.extend(Reader::new(group, 0, &named_types).group()?);
    }
    let bare = written.bare();
    Ok((bare, written.attributes.into_iter().map(|each| (each.slot, each.attribute)).collect()))
}
