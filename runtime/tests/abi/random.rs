//! Seeded random structs, and signatures that pass them.

use attrgen_runtime::function::{Aggregate, Signature, Target, Type};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub struct Chance(TestRng);

impl Chance {
    pub fn new() -> Self {
        Self(TestRng::deterministic_rng(RngAlgorithm::ChaCha))
    }
    fn below(&mut self, end: usize) -> usize {
        self.0.next_u32() as usize % end
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub fn signatures(&mut self, mut scalars: Vec<Type>, target: &Target) -> Vec<Signature> {
        // Floats decide the most.
        scalars.extend(vec![Type::F32; 5].into_iter().chain(vec![Type::F64; 3]));

        let mut aggregates = Vec::new();
        for number in 0..80 {
            let aggregate = self.aggregate(number, &scalars, &aggregates, target);
            aggregates.push(aggregate);
        }
        let signature = |_| {
            // Long lists use up the registers.
            let count = self.pick(&[0, 1, 2, 3, 7, 12]);
            let is_variadic = count > 0 && self.below(10) == 0;
            let mut any = || {
                let choices = self.pick(&[&scalars, &aggregates, &aggregates]);
                self.pick(choices)
            };
            Signature::new((0..count).map(|_| any()).collect::<Vec<_>>(), any())
                .variadic(is_variadic)
        };
        (0..80).map(signature).collect()
    }

    fn aggregate(
        &mut self,
        number: usize,
        scalars: &[Type],
        earlier: &[Type],
        target: &Target,
    ) -> Type {
        let small: Vec<&Type> =
            earlier.iter().filter(|ty| ty.layout(target).unwrap().size <= 16).collect();
        let same = (self.below(3) == 0).then(|| self.pick(scalars));
        let count = self.pick(&[1, 1, 2, 2, 2, 3, 4, 5]);
        let field = |index| {
            let ty = match self.below(4) {
                0 if !small.is_empty() => self.pick(&small).clone(),
                _ => same.clone().unwrap_or_else(|| self.pick(scalars)),
            };
            match self.below(20) {
                length @ 1..=3 => (format!("m{index}"), Type::Array(ty.into(), length as u64)),
                _ => (format!("m{index}"), ty),
            }
        };
        let fields: Vec<(String, Type)> = (0..count).map(field).collect();
        let mut builder =
            if self.below(5) == 0 { Aggregate::new_union } else { Aggregate::new_struct }(format!(
                "S{number}"
            ));
        builder = if self.below(8) == 0 { builder.packed() } else { builder };
        builder = if self.below(8) == 0 {
            builder.align(self.pick(&[2, 4, 8, 16, 16, 32]))
        } else {
            builder
        };
        fields
            .into_iter()
            .fold(builder, |builder, (name, ty)| builder.field(name, ty))
            .build()
            .unwrap()
    }
}
