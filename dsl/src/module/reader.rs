//! Reads a body: its parameters, its blocks, and the names that tie its instructions together.

use attrgen_functions::front::ll::{Found, Module};
use attrgen_runtime::function::__compiler::SyntaxError;
use rustc_hash::FxHashMap;

use super::body::{BlockId, Body, Instruction, Opcode, Operand, ValueId};
use super::constant::{Constant, Symbols};
use super::cursor::{Cursor, Read, bare};
use super::shape::Shape;

/// Reads the body of a definition. The globals that it names are added to `symbols`.
pub(crate) fn read_body<'a>(
    module: &Module<'a>,
    found: &Found,
    symbols: &mut Symbols<'a>,
) -> Read<Body> {
    let (body, names) = read_unresolved(module, found, symbols)?;
    names.resolve(body)
}

/// The body before its local names are looked up. Its operands that are globals are final.
pub(super) fn read_unresolved<'a>(
    module: &Module<'a>,
    found: &Found,
    symbols: &mut Symbols<'a>,
) -> Read<(Body, Names<'a>)> {
    let cursor = Cursor::new(&module.text[..found.range.end], found.range.start);
    let mut reader =
        BodyReader { module, cursor, symbols, body: Body::default(), names: Names::default() };
    reader.header(found.content)?;
    reader.blocks()?;
    Ok((reader.body, reader.names))
}

pub(super) struct BodyReader<'a, 's> {
    pub(super) module: &'s Module<'a>,
    pub(super) cursor: Cursor<'a>,
    pub(super) symbols: &'s mut Symbols<'a>,
    body: Body,
    names: Names<'a>,
}

impl<'a> BodyReader<'a, '_> {
    /// Reads the parameters and the `!dbg`, and stops after the brace at `body`.
    fn header(&mut self, body: usize) -> Read<()> {
        while !self.cursor.peek().starts_with('@') {
            self.cursor.skip_group()?;
        }
        self.cursor.take();
        self.cursor.expect("(")?;
        while !self.cursor.eat(")") {
            if !self.cursor.eat("...") {
                self.parameter()?;
            }
            self.cursor.eat(",");
        }
        self.body.parameters = self.body.instructions.len();
        while self.cursor.start() < body {
            if self.cursor.eat("!dbg") {
                self.body.subprogram = Some(self.cursor.start() as u32);
            } else {
                self.body.attached.add_group(&mut self.cursor, self.symbols)?;
            }
        }
        self.cursor.expect("{")
    }

    fn parameter(&mut self) -> Read<()> {
        let (shape, mut is_byval, mut name) = (self.cursor.shape()?, false, None);
        while !matches!(self.cursor.peek(), "," | ")") {
            is_byval |= self.cursor.peek() == "byval";
            name = self.local_name();
            if name.is_none() {
                self.cursor.skip_group()?;
            }
        }
        self.names.define(name, Local::Value(self.next_value()))?;
        self.body.instructions.push(Instruction::new(Opcode::Parameter { is_byval }, shape));
        Ok(())
    }

    fn blocks(&mut self) -> Read<()> {
        let mut is_open = false;
        loop {
            let is_label = self.cursor.is_followed_by(":");
            let is_done = self.cursor.peek() == "}";
            if (is_open && (is_label || is_done) && self.body.unknown.is_none())
                || (is_done && self.body.blocks.is_empty())
            {
                return Err(self.cursor.expected("an instruction that ends the block"));
            }
            if is_done {
                return Ok(());
            } else if self.cursor.peek().starts_with("#dbg_") {
                self.cursor.take_with_arguments()?;
            } else if !is_label && self.cursor.eat("uselistorder") {
                while self.cursor.take() != "}" && !self.cursor.is_at_end() {}
            } else if is_label || !is_open {
                self.start_block(is_label)?;
                is_open = true;
            } else {
                is_open = !self.statement()?.is_terminator();
            }
        }
    }

    fn start_block(&mut self, has_label: bool) -> Read<()> {
        let label = has_label.then(|| (self.cursor.start(), self.cursor.take()));
        self.cursor.eat(":");
        self.names.define(label, Local::Block(BlockId(self.body.blocks.len() as u32)))?;
        let parameters = if self.body.blocks.is_empty() { self.body.parameters } else { 0 };
        self.body.blocks.push((0..parameters as u32).map(ValueId).collect());
        Ok(())
    }

    /// Reads an instruction and the name that it is given.
    fn statement(&mut self) -> Read<&Instruction> {
        let (start, value) = (self.cursor.start(), self.next_value());
        let name = if self.cursor.is_followed_by("=") { self.local_name() } else { None };
        if name.is_some() {
            self.cursor.expect("=")?;
        }
        let mut instruction = self.instruction(self.body.unknown.is_some())?;
        instruction.range.start = start as u32;
        instruction.block = BlockId(self.body.blocks.len() as u32 - 1);
        let has_value = instruction.shape != Shape::Void
            && !matches!(instruction.opcode, Opcode::Store(_) | Opcode::Return);
        if name.is_some() || has_value {
            self.names.define(name, Local::Value(value))?;
        }
        if instruction.opcode == Opcode::Unknown {
            self.body.unknown.get_or_insert(value);
        }
        self.body.blocks[instruction.block.index()].push(value);
        self.body.instructions.push(instruction);
        Ok(&self.body[value])
    }

    fn next_value(&self) -> ValueId {
        ValueId(self.body.instructions.len() as u32)
    }

    fn local_name(&mut self) -> Option<Name<'a>> {
        self.cursor.peek().starts_with('%').then(|| (self.cursor.start(), self.cursor.take()))
    }

    /// Reads `%name`, which is a block's.
    pub(super) fn block_name(&mut self) -> Read<BlockId> {
        let name = self.local_name().ok_or_else(|| self.cursor.expected("the name of a block"))?;
        Ok(BlockId(self.names.mention(name, Shape::Marker)))
    }

    /// Reads a value whose type is known.
    pub(super) fn operand(&mut self, shape: Shape) -> Read<Operand> {
        if let Some(name) = self.local_name() {
            return Ok(Operand::Value(ValueId(self.names.mention(name, shape))));
        }
        let token = self.cursor.peek();
        let operand = match (token, shape) {
            ("undef" | "poison" | "none", _) => Operand::Undefined,
            ("null" | "zeroinitializer", Shape::Pointer) => Operand::Null,
            ("false" | "zeroinitializer", Shape::Integer(..=64)) => Operand::Integer(0),
            ("true", _) => Operand::Integer(1),
            _ if token.starts_with('@') => {
                Operand::Symbol(self.symbols.intern(token, self.cursor.start()))
            }
            _ => match (integer(token), shape) {
                (Some(number), Shape::Integer(..=64)) => {
                    Operand::Integer(shape.truncate(number as u64))
                }
                _ => {
                    let constant = Constant::read(&mut self.cursor, self.symbols)?;
                    return Ok(self.constant(constant));
                }
            },
        };
        self.cursor.take();
        Ok(operand)
    }

    pub(super) fn constant(&mut self, constant: Constant) -> Operand {
        self.body.constants.push(constant);
        Operand::Constant(self.body.constants.len() as u32 - 1)
    }
}

/// A decimal number, or one such as `u0x10`.
fn integer(token: &str) -> Option<i128> {
    match token.strip_prefix("u0x") {
        Some(digits) => i128::from_str_radix(digits, 16).ok(),
        None => token.parse().ok(),
    }
}

/// Where a name stands, and its token.
type Name<'a> = (usize, &'a str);

#[derive(Clone, Copy)]
enum Local {
    Value(ValueId),
    Block(BlockId),
}

#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Number(u32),
    Word(&'a str),
}

impl<'a> Key<'a> {
    fn of(token: &'a str) -> Self {
        let number = token.strip_prefix('%').unwrap_or(token).parse();
        number.map_or(Self::Word(bare(token)), Self::Number)
    }
}

/// A name may be used before it is defined. So while a body is read, its operands and blocks hold
/// indices into `mentions`.
#[derive(Default)]
pub(super) struct Names<'a> {
    defined: FxHashMap<Key<'a>, Local>,
    mentions: Vec<(Name<'a>, Shape)>,
    /// The number of the next value or block that has no name.
    next_number: u32,
}

impl<'a> Names<'a> {
    fn define(&mut self, name: Option<Name<'a>>, local: Local) -> Read<()> {
        let key = name.map_or(Key::Number(self.next_number), |(_, token)| Key::of(token));
        if let Key::Number(number) = key {
            self.next_number = number.saturating_add(1);
        }
        match (self.defined.insert(key, local), name) {
            (Some(_), Some(name)) => Err(error_at(name, "is defined twice")),
            _ => Ok(()),
        }
    }

    fn mention(&mut self, name: Name<'a>, shape: Shape) -> u32 {
        self.mentions.push((name, shape));
        self.mentions.len() as u32 - 1
    }

    /// Puts values and blocks in the place of mentions.
    fn resolve(&self, mut body: Body) -> Read<Body> {
        let look_up = |mention: u32| {
            let (name, shape) = self.mentions[mention as usize];
            (self.defined.get(&Key::of(name.1)).copied(), name, shape)
        };
        let mut used_as = Vec::new();
        for instruction in &mut body.instructions {
            for operand in &mut instruction.operands {
                let Operand::Value(mention) = *operand else { continue };
                *operand = match look_up(mention.0) {
                    (Some(Local::Value(value)), _, shape) => {
                        used_as.push((value, shape));
                        Operand::Value(value)
                    }
                    // An unknown instruction may have taken a number.
                    _ if body.unknown.is_some() => Operand::Undefined,
                    (_, name, _) => return Err(error_at(name, "is no value of this function")),
                };
            }
            for block in &mut instruction.blocks {
                *block = match look_up(block.0) {
                    (Some(Local::Block(block)), ..) => block,
                    _ if body.unknown.is_some() => BlockId::ENTRY,
                    (_, name, _) => return Err(error_at(name, "is no block of this function")),
                };
            }
        }
        // An extraction does not spell the type of its result, but each use of it does.
        for (value, shape) in used_as {
            let instruction = &mut body.instructions[value.index()];
            if instruction.opcode == Opcode::Extract {
                instruction.shape = shape;
            }
        }
        Ok(body)
    }
}

fn error_at((start, token): Name<'_>, problem: &str) -> SyntaxError {
    SyntaxError::new(format!("`{token}` {problem}"), start..start + token.len())
}
