//! The signatures that are tried.

use attrgen_runtime::function::{Aggregate, LlvmType, Signature, Type};
use fastrand::Rng;

/// Those where Cranelift, left to itself, departs from C on some machine.
pub fn known_to_be_hard() -> Vec<Signature> {
    let after = |count: usize, first: Type, last: &[Type]| {
        Signature::new([vec![first; count], last.to_vec()].concat(), Type::Void)
    };
    let aligned = |bytes| {
        let cells = Type::Array(Box::new(Type::I64), 4);
        Aggregate::new_struct("Aligned").field("cells", cells).align(bytes).build().unwrap()
    };
    let mut all = vec![
        after(2, vector(), &[]),
        after(9, Type::F64, &[]),
        after(1, Type::I64, &[aligned(16), aligned(64)]),
        after(8, Type::I64, &[Type::Bool, Type::I8, Type::U16, Type::Bool]),
    ];
    all.extend((4..10).map(|count| after(count, Type::I64, &[Type::I128, Type::I64])));
    all
}

pub fn random(random: &mut Rng) -> Signature {
    // Some signatures use up the integer registers, and some those for floats.
    let floats = random.choice([0.1, 0.4, 0.9]).unwrap();
    let mut draw = Draw { random, floats };
    let result = if draw.chance(0.1) { Type::Void } else { draw.value() };
    Signature::new((0..draw.random.usize(1..=11)).map(|_| draw.value()), result)
}

fn vector() -> Type {
    Type::Llvm(LlvmType::Vector(4, Box::new(LlvmType::Float)))
}

struct Draw<'a> {
    random: &'a mut Rng,
    /// The share of floats among the scalars.
    floats: f64,
}

impl Draw<'_> {
    fn chance(&mut self, share: f64) -> bool {
        self.random.f64() < share
    }

    fn value(&mut self) -> Type {
        match self.random.u8(..100) {
            0 => vector(),
            1..50 => self.scalar(),
            _ => self.aggregate(2),
        }
    }

    fn scalar(&mut self) -> Type {
        use Type::*;

        let complex = |part| Complex(Box::new(part));
        let choices = match self.random.u8(..200) {
            0 => vec![CLongDouble],
            1..6 => vec![I128, U128],
            6..14 => vec![complex(F32), complex(F64)],
            _ if self.chance(self.floats) => vec![F16, F32, F32, F64, F64],
            _ => {
                let callback = Signature::new([], Void).into();
                vec![Bool, I8, U8, I16, U16, I32, U32, I64, Usize, Ptr, CChar, CLong, callback]
            }
        };
        self.random.choice(choices).unwrap()
    }

    fn aggregate(&mut self, depth: u32) -> Type {
        let start = if self.chance(0.1) { Aggregate::new_union } else { Aggregate::new_struct };
        let mut builder = start("Drawn");
        // Fields of one type make the aggregates that travel in registers for floats.
        let common = self.chance(0.3).then(|| self.scalar());
        for index in 0..self.random.choice([1, 1, 2, 2, 2, 3, 4]).unwrap() {
            let ty = match self.random.u8(..10) {
                0 if depth > 0 => self.aggregate(depth - 1),
                1 => Type::Array(Box::new(self.scalar()), self.random.u64(1..=4)),
                _ => common.clone().unwrap_or_else(|| self.scalar()),
            };
            builder = builder.field(format!("f{index}"), ty);
        }
        let builder = match self.random.u8(..50) {
            0..3 => builder.packed(),
            3 => builder.align(self.random.choice([8, 16, 32]).unwrap()),
            _ => builder,
        };
        builder.build().unwrap()
    }
}
