//! The grammar of instructions.
//!
//! Flags and attributes are passed over without a list of them, so those of a later LLVM do no
//! harm. An unknown opcode takes the rest of its line.

use std::cmp;

use attrgen_runtime::function::Kind;
use smallvec::SmallVec;

use super::body::{
    BlockId, Call, Cast, Catches, Instruction, Notes, Opcode, Operand, Operator, Ordering,
    Predicate, Transfer,
};
use super::constant::Constant;
use super::cursor::Read;
use super::metadata::vtable_tags;
use super::reader::BodyReader;
use super::shape::Shape;

/// The words between an opcode and its first type.
type Flags<'a> = SmallVec<[&'a str; 4]>;

/// Bundles that hand their operands to nothing but the code generator.
const INERT_BUNDLES: [&str; 4] = ["funclet", "kcfi", "ptrauth", "convergencectrl"];

impl<'a> BodyReader<'a, '_> {
    /// With `is_lenient`, text that does not parse becomes an unknown instruction and is no error.
    pub(super) fn instruction(&mut self, is_lenient: bool) -> Read<Instruction> {
        if self.cursor.is_at_end() || !(self.cursor.is_at_word() || is_lenient) {
            return Err(self.cursor.expected("an instruction"));
        }
        _ = ["tail", "musttail", "notail"].iter().any(|word| self.cursor.eat(word));
        let mut instruction = match self.cursor.take() {
            "call" => self.call(Transfer::Call),
            "invoke" => self.call(Transfer::Invoke),
            "callbr" => self.call(Transfer::Branch),
            word @ ("load" | "store" | "atomicrmw" | "cmpxchg") => self.access(word),
            "fence" => Ok(Instruction::new(Opcode::Fence(self.ordering(&[])?), Shape::Void)),
            "alloca" => self.alloca(),
            "getelementptr" => self.offset(),
            "add" => self.arithmetic(Operator::Add),
            "sub" => self.arithmetic(Operator::Subtract),
            "and" => self.arithmetic(Operator::And),
            "or" => self.arithmetic(Operator::Or),
            "xor" => self.arithmetic(Operator::Xor),
            "mul" | "udiv" | "sdiv" | "urem" | "srem" | "shl" | "lshr" | "ashr" | "fadd"
            | "fsub" | "fmul" | "fdiv" | "frem" => self.arithmetic(Operator::Other),
            word @ ("icmp" | "fcmp") => self.comparison(word),
            word @ ("trunc" | "zext" | "sext" | "fptrunc" | "fpext" | "fptoui" | "fptosi"
            | "uitofp" | "sitofp" | "ptrtoint" | "ptrtoaddr" | "inttoptr" | "bitcast"
            | "addrspacecast") => self.cast(word),
            "fneg" => self.plain(Opcode::Cast(Cast::Other), 1),
            "freeze" => self.plain(Opcode::Cast(Cast::Resize), 1),
            "select" => self.plain(Opcode::Select, 3),
            "insertvalue" => self.plain(Opcode::Insert, 2),
            "insertelement" | "shufflevector" => self.plain(Opcode::Insert, 3),
            "extractvalue" => self.plain(Opcode::Extract, 1),
            "extractelement" => self.plain(Opcode::Extract, 2),
            "phi" => self.phi(),
            "va_arg" => self.va_arg(),
            "ret" if self.cursor.peek() == "void" && !self.cursor.is_followed_by("(") => {
                Ok(Instruction::new(Opcode::Return, self.cursor.shape()?))
            }
            "ret" => self.plain(Opcode::Return, 1),
            "resume" => self.plain(Opcode::Resume, 1).map(without_value),
            "unreachable" => Ok(Instruction::new(Opcode::Unreachable, Shape::Void)),
            "br" => self.branch(),
            "switch" => self.switch(),
            "indirectbr" => self.indirect_branch(),
            "landingpad" => self.landing_pad(),
            word @ ("catchpad" | "cleanuppad") => self.funclet_pad(word),
            word @ ("catchswitch" | "catchret" | "cleanupret") => self.funclet_exit(word),
            _ => self.unknown(),
        }?;
        self.trailer(&mut instruction)?;
        Ok(instruction)
    }

    /// Reads an alignment, indices and attached metadata, each of which follows a comma.
    fn trailer(&mut self, instruction: &mut Instruction) -> Read<()> {
        instruction.range.end = self.cursor.end() as u32;
        while self.cursor.eat(",") {
            if self.cursor.peek().starts_with('!') {
                match (self.cursor.take(), &mut instruction.opcode) {
                    ("!dbg", _) => instruction.location = Some(self.cursor.start() as u32),
                    ("!nonnull", Opcode::Load { notes, .. }) => notes.is_never_null = true,
                    ("!invariant.load", Opcode::Load { notes, .. }) => notes.is_invariant = true,
                    ("!tbaa", Opcode::Load { notes, .. }) => {
                        let tags =
                            self.symbols.vtable_tags.get_or_init(|| vtable_tags(self.module));
                        notes.gives_vtable = tags.contains(&self.cursor.peek());
                    }
                    _ => {}
                }
                if !self.cursor.peek().starts_with('!') {
                    return Err(self.cursor.expected("metadata"));
                }
                self.cursor.skip_metadata()?;
                continue;
            }
            self.cursor.eat("align");
            if self.cursor.peek() != "addrspace" && self.cursor.peek().parse::<u64>().is_err() {
                return Err(self.cursor.expected("`align`, a number or metadata"));
            }
            self.cursor.take_with_arguments()?;
            instruction.range.end = self.cursor.end() as u32;
        }
        Ok(())
    }

    fn flags(&mut self) -> Read<Flags<'a>> {
        let mut flags = Flags::new();
        while !self.cursor.is_at_type() {
            if !self.cursor.is_at_word() && !self.cursor.peek().starts_with(['"', '=']) {
                return Err(self.cursor.expected("an LLVM type"));
            }
            flags.push(self.cursor.take_with_arguments()?);
        }
        Ok(flags)
    }

    /// Reads a type and a value, and adds that to the operands.
    fn typed(&mut self, instruction: &mut Instruction) -> Read<Shape> {
        let shape = self.cursor.shape()?;
        instruction.operands.push(self.operand(shape)?);
        Ok(shape)
    }

    /// Reads flags and `count` typed operands. The instruction has the type of its first operand,
    /// or of the last for a `select`.
    fn plain(&mut self, opcode: Opcode, count: usize) -> Read<Instruction> {
        self.flags()?;
        let mut instruction = Instruction::new(opcode, Shape::Void);
        instruction.shape = self.typed(&mut instruction)?;
        for _ in 1..count {
            self.cursor.expect(",")?;
            let shape = self.typed(&mut instruction)?;
            if instruction.opcode == Opcode::Select {
                instruction.shape = shape;
            }
        }
        Ok(instruction)
    }

    /// Reads `TYPE a, b`.
    fn pair(&mut self, opcode: Opcode) -> Read<Instruction> {
        let mut instruction = self.plain(opcode, 1)?;
        self.cursor.expect(",")?;
        instruction.operands.push(self.operand(instruction.shape)?);
        Ok(instruction)
    }

    fn arithmetic(&mut self, operator: Operator) -> Read<Instruction> {
        let may_wrap = !self.flags()?.iter().any(|&flag| matches!(flag, "nsw" | "nuw"));
        self.pair(Opcode::Arithmetic { operator, may_wrap })
    }

    fn comparison(&mut self, word: &str) -> Read<Instruction> {
        let predicate = match self.flags()?.last().map_or(&[][..], |name| name.as_bytes()) {
            _ if word == "fcmp" => Predicate::Float,
            b"eq" => Predicate::Equal,
            b"ne" => Predicate::NotEqual,
            &[sign @ (b's' | b'u'), side @ (b'l' | b'g'), end @ (b't' | b'e')] => {
                Predicate::Order {
                    wanted: if side == b'l' { cmp::Ordering::Less } else { cmp::Ordering::Greater },
                    or_equal: end == b'e',
                    is_signed: sign == b's',
                }
            }
            _ => return Err(self.cursor.expected("a predicate")),
        };
        self.pair(Opcode::Compare(predicate))
    }

    fn cast(&mut self, word: &str) -> Read<Instruction> {
        let mut instruction = self.plain(Opcode::Copy, 1)?;
        self.cursor.expect("to")?;
        instruction.shape = self.cursor.shape()?;
        instruction.opcode = match word {
            "bitcast" if instruction.shape == Shape::Pointer => Opcode::Copy,
            "trunc" | "zext" => Opcode::Cast(Cast::Resize),
            "inttoptr" => Opcode::Cast(Cast::ToPointer),
            _ => Opcode::Cast(Cast::Other),
        };
        Ok(instruction)
    }

    /// Takes a comma that one more operand follows, and not a trailer.
    fn eat_comma_before_operand(&mut self) -> bool {
        let trailers = ["!", "align", "addrspace"];
        !trailers.iter().any(|start| self.cursor.is_followed_by(start)) && self.cursor.eat(",")
    }

    fn alloca(&mut self) -> Read<Instruction> {
        self.flags()?;
        self.cursor.shape()?;
        let mut instruction = Instruction::new(Opcode::Alloca, Shape::Pointer);
        if self.eat_comma_before_operand() {
            self.typed(&mut instruction)?;
        }
        Ok(instruction)
    }

    fn offset(&mut self) -> Read<Instruction> {
        let is_inbounds = self.flags()?.contains(&"inbounds");
        let element = self.cursor.shape()?;
        self.cursor.expect(",")?;
        let mut instruction = self.plain(Opcode::Offset { element, is_inbounds }, 1)?;
        while self.eat_comma_before_operand() {
            self.typed(&mut instruction)?;
        }
        Ok(instruction)
    }

    fn access(&mut self, word: &str) -> Read<Instruction> {
        let flags = self.flags()?;
        let mut loaded = Shape::Void;
        if word == "load" {
            loaded = self.cursor.shape()?;
            self.cursor.expect(",")?;
        }
        let mut instruction = self.plain(Opcode::Copy, 1)?;
        let mut last = instruction.shape;
        for _ in 0..usize::from(word != "load") + usize::from(word == "cmpxchg") {
            self.cursor.expect(",")?;
            last = self.typed(&mut instruction)?;
        }
        let ordering = self.ordering(&flags)?;
        (instruction.opcode, instruction.shape) = match word {
            "load" => (Opcode::Load { ordering, notes: Notes::default() }, loaded),
            "store" => (Opcode::Store(ordering), instruction.shape),
            _ => (Opcode::Update { ordering, is_conditional: word == "cmpxchg" }, last),
        };
        Ok(instruction)
    }

    /// Reads a scope and up to two orderings.
    fn ordering(&mut self, flags: &[&str]) -> Read<Ordering> {
        let (mut ordering, mut is_for_one_thread) = (Ordering::Plain, false);
        while !self.cursor.is_followed_by(":") {
            match self.cursor.peek() {
                "syncscope" => is_for_one_thread = self.cursor.is_followed_by("(\"singlethread\""),
                "acquire" | "release" | "acq_rel" | "seq_cst" if !is_for_one_thread => {
                    ordering = Ordering::Synchronising;
                }
                "unordered" | "monotonic" | "acquire" | "release" | "acq_rel" | "seq_cst" => {
                    if ordering == Ordering::Plain {
                        ordering = Ordering::Relaxed;
                    }
                }
                _ => break,
            }
            self.cursor.take_with_arguments()?;
        }
        let is_volatile = flags.contains(&"volatile") && ordering != Ordering::Synchronising;
        Ok(if is_volatile { Ordering::Volatile } else { ordering })
    }

    fn phi(&mut self) -> Read<Instruction> {
        self.flags()?;
        let mut instruction = Instruction::new(Opcode::Phi, self.cursor.shape()?);
        while self.cursor.eat("[") {
            instruction.operands.push(self.operand(instruction.shape)?);
            self.cursor.expect(",")?;
            instruction.blocks.push(self.block_name()?);
            self.cursor.expect("]")?;
            self.eat_comma_before_operand();
        }
        Ok(instruction)
    }

    fn va_arg(&mut self) -> Read<Instruction> {
        let mut instruction = self.plain(Opcode::VaArg, 1)?;
        self.cursor.expect(",")?;
        instruction.shape = self.cursor.shape()?;
        Ok(instruction)
    }

    fn label(&mut self) -> Read<BlockId> {
        self.cursor.expect("label")?;
        self.block_name()
    }

    /// Reads `[label %a, label %b]`.
    fn labels(&mut self, instruction: &mut Instruction) -> Read<()> {
        self.cursor.expect("[")?;
        while !self.cursor.eat("]") {
            instruction.blocks.push(self.label()?);
            self.cursor.eat(",");
        }
        Ok(())
    }

    fn branch(&mut self) -> Read<Instruction> {
        let mut instruction = Instruction::new(Opcode::Jump, Shape::Void);
        if self.cursor.peek() != "label" {
            instruction.opcode = Opcode::Branch;
            self.typed(&mut instruction)?;
            self.cursor.expect(",")?;
            instruction.blocks.push(self.label()?);
            self.cursor.expect(",")?;
        }
        instruction.blocks.push(self.label()?);
        Ok(instruction)
    }

    fn switch(&mut self) -> Read<Instruction> {
        let mut instruction = without_value(self.plain(Opcode::Switch, 1)?);
        self.cursor.expect(",")?;
        instruction.blocks.push(self.label()?);
        self.cursor.expect("[")?;
        while !self.cursor.eat("]") {
            self.typed(&mut instruction)?;
            self.cursor.expect(",")?;
            instruction.blocks.push(self.label()?);
        }
        Ok(instruction)
    }

    fn indirect_branch(&mut self) -> Read<Instruction> {
        let mut instruction = without_value(self.plain(Opcode::Jump, 1)?);
        self.cursor.expect(",")?;
        self.labels(&mut instruction)?;
        Ok(instruction)
    }

    fn landing_pad(&mut self) -> Read<Instruction> {
        let (shape, mut catches) = (self.cursor.shape()?, Catches::Nothing);
        while matches!(self.cursor.peek(), "cleanup" | "catch" | "filter")
            && !self.cursor.is_followed_by(":")
        {
            if self.cursor.take() == "cleanup" {
                continue;
            }
            // `catch ptr null` takes every exception, and so does a filter that allows none.
            let is_empty_filter = self.cursor.peek() == "[" && self.cursor.is_followed_by("0");
            let clause = self.cursor.shape()?;
            let takes_all = self.operand(clause)? == Operand::Null || is_empty_filter;
            if catches != Catches::All {
                catches = if takes_all { Catches::All } else { Catches::Some };
            }
        }
        Ok(Instruction::new(Opcode::Pad(catches), shape))
    }

    /// Reads a pad of Windows' or WebAssembly's exceptions.
    fn funclet_pad(&mut self, word: &str) -> Read<Instruction> {
        let catches = if word == "catchpad" { Catches::Some } else { Catches::Nothing };
        let mut instruction = Instruction::new(Opcode::Pad(catches), Shape::Marker);
        self.cursor.expect("within")?;
        self.cursor.skip_group()?;
        self.cursor.expect("[")?;
        while !self.cursor.eat("]") {
            self.typed(&mut instruction)?;
            self.cursor.eat(",");
        }
        Ok(instruction)
    }

    fn funclet_exit(&mut self, word: &str) -> Read<Instruction> {
        let mut instruction = Instruction::new(Opcode::Jump, Shape::Void);
        self.cursor.expect(if word == "catchswitch" { "within" } else { "from" })?;
        self.cursor.skip_group()?;
        if word == "catchswitch" {
            instruction.shape = Shape::Marker;
            self.labels(&mut instruction)?;
        }
        self.cursor.expect(if word == "catchret" { "to" } else { "unwind" })?;
        if self.cursor.eat("to") {
            self.cursor.expect("caller")?;
            instruction.opcode = Opcode::Resume;
        } else {
            instruction.blocks.push(self.label()?);
        }
        Ok(instruction)
    }

    fn call(&mut self, transfer: Transfer) -> Read<Instruction> {
        let start = self.cursor.end();
        self.flags()?;
        let (result, prototype) = self.cursor.function_type()?;
        let mut instruction = Instruction::new(Opcode::Copy, result);
        _ = self.cursor.eat("dso_local_equivalent") || self.cursor.eat("no_cfi");
        let (callee_start, is_assembly) = (self.cursor.start(), self.cursor.peek() == "asm");
        let mut may_unwind_from_assembly = false;
        if is_assembly {
            while self.cursor.peek() != "(" {
                may_unwind_from_assembly |= self.cursor.peek() == "unwind";
                self.cursor.skip_group()?;
            }
            instruction.operands.push(Operand::Undefined);
        } else {
            instruction.operands.push(self.operand(Shape::Pointer)?);
        }
        let callee = callee_start..self.cursor.end();
        let arguments = self.arguments(&mut instruction)?;
        self.call_attributes()?;
        self.bundles(&mut instruction)?;
        if transfer != Transfer::Call {
            self.cursor.expect("to")?;
            instruction.blocks.push(self.label()?);
        }
        match transfer {
            Transfer::Call => {}
            Transfer::Invoke => {
                self.cursor.expect("unwind")?;
                instruction.blocks.push(self.label()?);
            }
            Transfer::Branch => self.labels(&mut instruction)?,
        }
        instruction.opcode = Opcode::Call(Box::new(Call {
            transfer,
            arguments,
            is_assembly,
            may_unwind_from_assembly,
            start,
            prototype,
            callee,
        }));
        Ok(instruction)
    }

    fn arguments(&mut self, instruction: &mut Instruction) -> Read<Vec<Shape>> {
        let mut shapes = Vec::new();
        self.cursor.expect("(")?;
        while !self.cursor.eat(")") {
            // A `musttail` call hands its own variadic arguments on as `...`.
            if !self.cursor.eat("...") {
                let shape = self.cursor.shape()?;
                instruction.operands.push(self.argument(shape)?);
                shapes.push(shape);
            }
            self.cursor.eat(",");
        }
        Ok(shapes)
    }

    /// Reads attributes and a value. A value of one token is the last before the comma, and any
    /// other is a constant whose addresses stand somewhere before that.
    fn argument(&mut self, shape: Shape) -> Read<Operand> {
        let mut constant = Constant::default();
        let mut is_one_token = true;
        while !matches!(self.cursor.peek(), "," | ")") {
            let is_last = self.cursor.is_followed_by(",") || self.cursor.is_followed_by(")");
            let is_bracket = matches!(self.cursor.peek(), "(" | "[" | "{" | "<");
            if is_last && is_one_token && !is_bracket && shape != Shape::Marker {
                return self.operand(shape);
            }
            is_one_token &= !matches!(self.cursor.peek(), "+" | "c");
            constant.add_group(&mut self.cursor, self.symbols)?;
        }
        Ok(if shape == Shape::Marker { Operand::Undefined } else { self.constant(constant) })
    }

    fn call_attributes(&mut self) -> Read<()> {
        loop {
            let token = self.cursor.peek();
            let is_group = token.strip_prefix('#').is_some_and(|it| it.parse::<u32>().is_ok());
            let is_attribute = token.starts_with(['"', '=']) || Kind::from_name(token).is_some();
            if !is_group && (!is_attribute || self.cursor.is_followed_by(":")) {
                return Ok(());
            }
            self.cursor.take_with_arguments()?;
        }
    }

    fn bundles(&mut self, instruction: &mut Instruction) -> Read<()> {
        if self.cursor.eat("[") {
            while !self.cursor.eat("]") {
                let kept = instruction.operands.len();
                let tag = self.cursor.take().trim_matches('"');
                self.arguments(instruction)?;
                if INERT_BUNDLES.contains(&tag) {
                    instruction.operands.truncate(kept);
                }
                self.cursor.eat(",");
            }
        }
        Ok(())
    }

    fn unknown(&mut self) -> Read<Instruction> {
        let mut constant = Constant::default();
        while !self.cursor.is_at_line_start()
            && self.cursor.peek() != "}"
            && !(self.cursor.peek() == "," && self.cursor.is_followed_by("!"))
        {
            constant.add_group(&mut self.cursor, self.symbols)?;
        }
        let mut instruction = Instruction::new(Opcode::Unknown, Shape::Void);
        instruction.operands.push(self.constant(constant));
        Ok(instruction)
    }
}

fn without_value(instruction: Instruction) -> Instruction {
    Instruction { shape: Shape::Void, ..instruction }
}
