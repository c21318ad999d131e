//! A function's body as data. Instructions keep what decides their effects, and their place in
//! the text for the rest.

use std::ops::{Index, Range};

use smallvec::SmallVec;

use super::constant::{Constant, SymbolId};
use super::shape::Shape;

/// An index into [`Body::instructions`]. It also names the value that the instruction gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ValueId(pub(crate) u32);

/// An index into [`Body::blocks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct BlockId(pub(crate) u32);

impl ValueId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl BlockId {
    pub(crate) const ENTRY: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug, Default)]
pub(crate) struct Body {
    /// The parameters come first, as instructions of the entry block.
    pub(crate) instructions: Vec<Instruction>,
    /// The instructions of each block, of which the last is its terminator.
    pub(crate) blocks: Vec<Vec<ValueId>>,
    pub(crate) constants: Vec<Constant>,
    pub(crate) parameters: usize,
    /// Where the function's own `!dbg` node is written.
    pub(crate) subprogram: Option<u32>,
    /// The globals in its header, such as its personality.
    pub(crate) attached: Constant,
    /// The first [`Opcode::Unknown`]. If there is one, the blocks may be cut in the wrong places.
    pub(crate) unknown: Option<ValueId>,
}

impl Body {
    pub(crate) fn values(&self) -> impl Iterator<Item = (ValueId, &Instruction)> {
        (0..).map(ValueId).zip(&self.instructions)
    }

    pub(crate) fn terminator(&self, block: BlockId) -> &Instruction {
        &self[*self[block].last().expect("the reader refuses an empty block")]
    }

    /// The instruction that gives an operand, unless that is a constant.
    pub(crate) fn definition(&self, operand: Operand) -> Option<&Instruction> {
        Some(&self[operand.value()?])
    }

    /// The globals that an operand names, alone or inside a constant.
    pub(crate) fn symbols_in<'a>(&'a self, operand: &'a Operand) -> &'a [SymbolId] {
        match operand {
            Operand::Symbol(symbol) => std::slice::from_ref(symbol),
            Operand::Constant(index) => &self.constants[*index as usize].symbols,
            _ => &[],
        }
    }
}

impl Index<ValueId> for Body {
    type Output = Instruction;

    fn index(&self, value: ValueId) -> &Instruction {
        &self.instructions[value.index()]
    }
}

impl Index<BlockId> for Body {
    type Output = [ValueId];

    fn index(&self, block: BlockId) -> &[ValueId] {
        &self.blocks[block.index()]
    }
}

#[derive(Debug)]
pub(crate) struct Instruction {
    pub(crate) opcode: Opcode,
    /// The type of its value. A store, a comparison and a `ret` have that of their first operand.
    pub(crate) shape: Shape,
    pub(crate) operands: SmallVec<[Operand; 2]>,
    /// A terminator's successors, or the block that each operand of a `phi` comes from.
    pub(crate) blocks: SmallVec<[BlockId; 2]>,
    pub(crate) block: BlockId,
    /// Its text, without the metadata that is attached to it. A parameter has none.
    pub(crate) range: Range<u32>,
    /// Where its `!dbg` node is written.
    pub(crate) location: Option<u32>,
}

impl Instruction {
    pub(crate) fn new(opcode: Opcode, shape: Shape) -> Self {
        let (operands, blocks) = (SmallVec::new(), SmallVec::new());
        Self { opcode, shape, operands, blocks, block: BlockId::ENTRY, range: 0..0, location: None }
    }

    pub(crate) fn text_range(&self) -> Range<usize> {
        self.range.start as usize..self.range.end as usize
    }

    pub(crate) fn is_terminator(&self) -> bool {
        match &self.opcode {
            Opcode::Call(call) => call.transfer != Transfer::Call,
            Opcode::Return | Opcode::Resume | Opcode::Unreachable => true,
            Opcode::Branch | Opcode::Switch | Opcode::Jump => true,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    Value(ValueId),
    /// An integer of at most 64 bits, read as unsigned.
    Integer(u64),
    Null,
    /// `undef`, `poison`, or something that is no value, such as metadata.
    Undefined,
    Symbol(SymbolId),
    /// Any other constant, as an index into [`Body::constants`].
    Constant(u32),
}

impl Operand {
    pub(crate) fn value(self) -> Option<ValueId> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }
}

/// The comment on each variant lists its operands.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Opcode {
    /// None.
    Parameter { is_byval: bool },
    /// A count, or none.
    Alloca,
    /// The address.
    Load { ordering: Ordering, notes: Notes },
    /// The value and the address.
    Store(Ordering),
    /// The address and the values of an `atomicrmw` or a `cmpxchg`.
    Update { ordering: Ordering, is_conditional: bool },
    /// None.
    Fence(Ordering),
    /// The base and the indices of a `getelementptr`.
    Offset { element: Shape, is_inbounds: bool },
    /// One value, which is also the result.
    Copy,
    /// One value.
    Cast(Cast),
    /// One or two values.
    Arithmetic { operator: Operator, may_wrap: bool },
    /// Two values.
    Compare(Predicate),
    /// The condition and two values.
    Select,
    /// A value for each block.
    Phi,
    /// The values that an aggregate or a vector is put together from.
    Insert,
    /// An aggregate or a vector, and perhaps an index.
    Extract,
    /// The callee and the arguments. The operands of bundles follow those.
    Call(Box<Call>),
    /// The list.
    VaArg,
    /// The places that get the exception. This instruction starts a block that unwinding leads to.
    Pad(Catches),
    /// A value, or none.
    Return,
    /// The condition. The blocks are for true and for false.
    Branch,
    /// The value and each case. The default is the first block.
    Switch,
    /// An address, or none. It goes on to any of its blocks.
    Jump,
    /// The exception, or none. It goes on unwinding, or to one of its blocks.
    Resume,
    /// None.
    Unreachable,
    /// The globals that it names. attrgen does not know the instruction.
    Unknown,
}

/// What the front end says of a load, in its metadata.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub(crate) is_never_null: bool,
    /// The loaded memory never changes, as with a vtable in Rust.
    pub(crate) is_invariant: bool,
    /// The load gives the address of a C++ vtable.
    pub(crate) gives_vtable: bool,
}

/// What an access means to other threads and to devices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ordering {
    Plain,
    /// Atomic, but it orders nothing else for any other thread.
    Relaxed,
    Volatile,
    /// Acquire, release or stronger.
    Synchronising,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cast {
    /// `trunc`, `zext` or `freeze`, which keep the low bits.
    Resize,
    /// `inttoptr`
    ToPointer,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    And,
    Or,
    Xor,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Predicate {
    Equal,
    NotEqual,
    Order { wanted: std::cmp::Ordering, or_equal: bool, is_signed: bool },
    Float,
}

/// Which exceptions stop at a landing pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Catches {
    /// It only cleans up, and every exception lands there.
    Nothing,
    /// It depends on the exception's type.
    Some,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transfer {
    Call,
    /// The blocks are for a return and for unwinding.
    Invoke,
    /// `callbr`, which goes on to any of its blocks.
    Branch,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Call {
    pub(crate) transfer: Transfer,
    /// The type of each argument.
    pub(crate) arguments: Vec<Shape>,
    /// The callee is inline assembly, and its operand is undefined.
    pub(crate) is_assembly: bool,
    pub(crate) may_unwind_from_assembly: bool,
    /// Where the keyword ends.
    pub(crate) start: usize,
    /// The opening parenthesis of the function's type, if the call spells that out.
    pub(crate) prototype: Option<usize>,
    /// Where the callee stands.
    pub(crate) callee: Range<usize>,
}
