//! Random programs that pass pointers around in every way, and their text in LLVM IR.
//!
//! Each piece of memory is one cell that holds a pointer, so whatever is loaded can be used again.

use std::fmt::Write;

use fastrand::Rng;

pub const FUNCTIONS: usize = 6;
/// The table declares the last of them.
pub const GLOBALS: usize = 3;
pub const PARAMETERS: usize = 2;

/// A function's values are its parameters, then the globals, and then one for each statement.
pub type Value = usize;

#[derive(Clone, Copy)]
pub enum Operation {
    /// A stack slot that starts with this in it.
    Slot(Value),
    /// The same on the heap.
    Allocate(Value),
    Load(Value),
    Store {
        value: Value,
        to: Value,
    },
    Copy {
        from: Value,
        to: Value,
        as_integer: bool,
    },
    /// `ptrtoint` and back.
    Disguise(Value),
    Choose(u32, Value, Value),
    /// The bit picks one of two functions, which is a direct call if they are the same.
    Call {
        bit: u32,
        callees: [usize; 2],
        arguments: [Value; PARAMETERS],
    },
    /// A call of a function that has no body.
    Outside(Value),
    Free(Value),
    Abort,
}

pub struct Statement {
    pub operation: Operation,
    /// The bit of the last parameter that it runs for, and its value if it does not run.
    pub guard: Option<(u32, Value)>,
}

pub struct Function {
    pub statements: Vec<Statement>,
    pub result: Value,
}

pub struct Program(pub Vec<Function>);

impl Program {
    pub fn new(rng: &mut Rng) -> Self {
        // No two decisions share a bit, so each path through a function can be taken.
        let mut bits = 0..;
        Self((0..FUNCTIONS).map(|index| Function::new(index, &mut bits, rng)).collect())
    }

    pub fn module(&self) -> String {
        let mut text = String::from(
            "declare noalias ptr @malloc(i64)\ndeclare void @free(ptr)\ndeclare void @abort()\n\
             declare ptr @outside(ptr)\ndeclare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)\n",
        );
        (0..GLOBALS).for_each(|it| writeln!(text, "@g{it} = global ptr @g{it}").unwrap());
        for (index, function) in self.0.iter().enumerate() {
            writeln!(text, "define ptr @f{index}(ptr %v0, ptr %v1, i64 %n) {{\nentry:").unwrap();
            let values = PARAMETERS + GLOBALS..;
            values.zip(&function.statements).for_each(|(value, it)| text += &it.text(value));
            writeln!(text, "  ret ptr {}\n}}", name(function.result)).unwrap();
        }
        text
    }
}

impl Function {
    fn new(index: usize, bits: &mut impl Iterator<Item = u32>, rng: &mut Rng) -> Self {
        let mut usable: Vec<Value> = (0..PARAMETERS).collect();
        usable.extend((PARAMETERS..PARAMETERS + GLOBALS).filter(|_| rng.u8(..4) == 0));
        let mut statements = Vec::new();
        for next in (PARAMETERS + GLOBALS..).take(rng.usize(..6)) {
            // Later values are preferred, since they have come a longer way.
            let [one, other, third] =
                [(); 3].map(|()| usable[rng.usize(..usable.len()).max(rng.usize(..usable.len()))]);
            let callee = |rng: &mut Rng| match rng.u8(..12) {
                1.. if index + 1 < FUNCTIONS => rng.usize(index + 1..FUNCTIONS),
                _ => rng.usize(..=index),
            };
            let operation = match rng.u8(..40) {
                0..5 => Operation::Slot(one),
                5..8 => Operation::Allocate(one),
                8..16 => Operation::Load(one),
                16..22 => Operation::Store { value: one, to: other },
                22..24 => Operation::Copy { from: one, to: other, as_integer: rng.bool() },
                24 => Operation::Disguise(one),
                25..27 => Operation::Choose(bits.next().unwrap(), one, other),
                27..37 if index + 1 < FUNCTIONS => {
                    let first = callee(rng);
                    let callees = [first, if rng.u8(..4) == 0 { callee(rng) } else { first }];
                    Operation::Call { bit: bits.next().unwrap(), callees, arguments: [one, other] }
                }
                37 => Operation::Outside(one),
                38 => Operation::Free(one),
                39 => Operation::Abort,
                _ => Operation::Load(one),
            };
            let is_guarded = match operation {
                Operation::Slot(_) => false,
                Operation::Call { callees, .. } if callees.iter().any(|&it| it <= index) => true,
                Operation::Free(_) | Operation::Abort => true,
                _ => rng.u8(..4) == 0,
            };
            let guard = is_guarded.then(|| (bits.next().unwrap(), third));
            usable.extend(operation.has_value().then_some(next));
            statements.push(Statement { operation, guard });
        }
        Self { statements, result: usable[rng.usize(..usable.len())] }
    }
}

impl Operation {
    fn has_value(self) -> bool {
        !matches!(self, Self::Store { .. } | Self::Copy { .. } | Self::Free(_) | Self::Abort)
    }

    /// `mask` is what a call keeps of `%n`.
    fn text(self, result: &str, mask: u64) -> String {
        match self {
            Self::Slot(it) => {
                format!("{result} = alloca ptr\n  store ptr {}, ptr {result}", name(it))
            }
            Self::Allocate(it) => {
                format!(
                    "{result} = call ptr @malloc(i64 8)\n  store ptr {}, ptr {result}",
                    name(it)
                )
            }
            Self::Load(it) => format!("{result} = load ptr, ptr {}", name(it)),
            Self::Store { value, to } => format!("store ptr {}, ptr {}", name(value), name(to)),
            Self::Copy { from, to, as_integer: true } => {
                format!(
                    "{result} = load i64, ptr {}\n  store i64 {result}, ptr {}",
                    name(from),
                    name(to)
                )
            }
            Self::Copy { from, to, .. } => {
                format!(
                    "call void @llvm.memcpy.p0.p0.i64(ptr {}, ptr {}, i64 8, i1 false)",
                    name(to),
                    name(from)
                )
            }
            Self::Disguise(it) => {
                format!(
                    "{result}.i = ptrtoint ptr {} to i64\n  {result} = inttoptr i64 {result}.i to ptr",
                    name(it)
                )
            }
            Self::Choose(bit, one, other) => {
                format!(
                    "{}{result} = select i1 %c{bit}, ptr {}, ptr {}",
                    test(bit),
                    name(one),
                    name(other)
                )
            }
            Self::Call { bit, callees: [one, other], arguments: [first, second] } => {
                let (choice, callee) = match one == other {
                    true => (String::new(), format!("@f{one}")),
                    false => (
                        format!(
                            "{}{result}.f = select i1 %c{bit}, ptr @f{one}, ptr @f{other}\n  ",
                            test(bit)
                        ),
                        format!("{result}.f"),
                    ),
                };
                let arguments =
                    format!("ptr {}, ptr {}, i64 {result}.n", name(first), name(second));
                format!(
                    "{choice}{result}.n = and i64 %n, u0x{mask:X}\n  {result} = call ptr {callee}({arguments})"
                )
            }
            Self::Outside(it) => format!("{result} = call ptr @outside(ptr {})", name(it)),
            Self::Free(it) => format!("call void @free(ptr {})", name(it)),
            Self::Abort => "call void @abort()".to_owned(),
        }
    }
}

impl Statement {
    /// A call that may recurse clears the bit that guards it, so that it ends.
    pub fn mask(&self) -> u64 {
        self.guard.map_or(u64::MAX, |(bit, _)| !(1 << bit))
    }

    fn text(&self, value: Value) -> String {
        let Some((bit, otherwise)) = self.guard else {
            return format!("  {}\n", self.operation.text(&name(value), self.mask()));
        };
        let inner = self.operation.text(&format!("%t{value}"), self.mask());
        let mut text = format!(
            "  {}br i1 %c{bit}, label %then{bit}, label %else{bit}\nthen{bit}:\n  {inner}\n  br label %end{bit}\n\
             else{bit}:\n  br label %end{bit}\nend{bit}:\n",
            test(bit)
        );
        if self.operation.has_value() {
            let (value, otherwise) = (format!("%v{value} = phi ptr [ %t{value}"), name(otherwise));
            text += &format!("  {value}, %then{bit} ], [ {otherwise}, %else{bit} ]\n");
        }
        text
    }
}

fn test(bit: u32) -> String {
    format!("%b{bit} = lshr i64 %n, {bit}\n  %c{bit} = trunc i64 %b{bit} to i1\n  ")
}

fn name(value: Value) -> String {
    match value.checked_sub(PARAMETERS) {
        Some(global) if global < GLOBALS => format!("@g{global}"),
        _ => format!("%v{value}"),
    }
}
