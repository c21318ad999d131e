//! Seeded properties of printing and parsing.

use std::hash::{BuildHasher, RandomState};

use attrgen_runtime::dialect::builtin::{
    DenseElementsAttr, FloatAttr, IntegerAttr, IntegerType, RankedTensorType, Signedness,
};
use attrgen_runtime::dialect::{Attribute, Enum, Float, FloatKind, Integer, Type};

use crate::context;
use crate::random::Random;
use crate::toy::{BlobAttr, Flags, FlagsAttr, LoopAttr, Mode};

#[track_caller]
fn assert_reads_back(attribute: &Attribute) {
    let text = attribute.to_string();
    let again = context().parse_attribute(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!(again, *attribute);
    let hasher = RandomState::new();
    assert_eq!(hasher.hash_one(&again), hasher.hash_one(attribute), "{text}");
}

fn dialect_attribute(random: &mut Random) -> Attribute {
    match random.below(3) {
        0 => FlagsAttr { value: Flags::from_bits(random.bits(3) as u64).unwrap() }.into(),
        1 => {
            let sizes = (0..random.below(4)).map(|_| random.bits(64) as u64).collect();
            BlobAttr { sizes, ty: [Type::NONE, Type::F32][random.below(2)].clone() }.into()
        }
        _ => {
            let mut next = None;
            loop {
                let mode = [Mode::Up, Mode::NonLeaf][random.below(2)];
                let value = LoopAttr { count: random.bits(32) as u32 | 1, mode, next };
                if random.below(2) == 0 {
                    return value.into();
                }
                next = Some(value.into());
            }
        }
    }
}

#[test]
fn builtin_attributes_read_back() {
    let (context, mut random) = (context(), Random::new(7));
    let parsed = (0..5000).filter_map(|_| context.parse_attribute(&random.attribute(3)).ok());
    assert!(parsed.inspect(assert_reads_back).count() > 2000);
}

#[test]
fn a_replace_that_changes_nothing_gives_an_equal_value() {
    let (mut context, mut random) = (context(), Random::new(13));
    context.allow_unregistered(true);
    let parsed = (0..2000).filter_map(|_| context.parse_attribute(&random.attribute(3)).ok());
    let mut count = 0;
    for attribute in parsed {
        assert_eq!(attribute.replace_attributes(|_| None).unwrap(), attribute);
        // Each value that holds a type is rebuilt here.
        assert_eq!(attribute.replace_types(|ty| Some(ty.clone())).unwrap(), attribute);
        let scalar = |ty: &Type| (!ty.to_string().contains(['<', '('])).then(|| ty.clone());
        assert_eq!(attribute.replace_types(scalar).unwrap(), attribute);
        count += 1;
    }
    assert!(count > 800, "{count}");
}

#[test]
fn dialect_attributes_read_back() {
    let mut random = Random::new(8);
    (0..1000).for_each(|_| assert_reads_back(&dialect_attribute(&mut random)));
}

#[test]
fn floats_of_any_bits_read_back() {
    let mut random = Random::new(9);
    for &kind in FloatKind::ALL {
        // The digits of a wide float take long to find.
        for _ in 0..if kind.width() > 64 { 100 } else { 500 } {
            let value = Float::from_bits(kind, random.bits(kind.width())).unwrap();
            assert_reads_back(&FloatAttr::from(value).into());
        }
    }
}

#[test]
fn rounding_agrees_with_the_hardware() {
    let mut random = Random::new(10);
    for _ in 0..20_000 {
        let exponent = 1023 - 160 + random.below(300) as u64;
        let fraction = (random.bits(52) as u64) >> 28 << 28 | random.below(2) as u64;
        let value = f64::from_bits((random.bits(1) as u64) << 63 | exponent << 52 | fraction);
        assert_eq!(Float::from_f64(FloatKind::F32, value), Float::from(value as f32), "{value:e}");
        assert_eq!(Float::from_f64(FloatKind::F128, value).to_f64(), value);
    }
}

#[test]
fn no_text_makes_the_parser_panic() {
    let (mut context, mut random) = (context(), Random::new(11));
    for round in 0..20_000 {
        context.allow_unregistered(round % 2 == 0);
        let text = match round % 5 {
            0 => dialect_attribute(&mut random).to_string(),
            _ => random.attribute(2),
        };
        let mut text = random.damage(&text);
        if round % 7 == 0 {
            text = text.chars().take(random.below(text.len() + 1)).collect();
        }
        match context.parse_attribute(&text) {
            Ok(attribute) => assert!(!attribute.to_string().is_empty()),
            Err(error) => assert!(text.is_char_boundary(error.offset().unwrap()), "{text}"),
        }
    }
}

#[test]
fn dense_integers_of_each_width_survive_bytes_and_text() {
    let mut random = Random::new(12);
    for width in 1..=128 {
        for signedness in [Signedness::Signless, Signedness::Signed, Signedness::Unsigned] {
            for count in [0, 1, 2, 9, 101] {
                let element = Type::from(IntegerType::new(width, signedness).unwrap());
                let value = |bits: u128| match signedness {
                    Signedness::Unsigned => Integer::from(bits),
                    _ => Integer::from((bits << (128 - width)) as i128 >> (128 - width)),
                };
                let values: Vec<Attribute> = (0..count)
                    .map(|_| {
                        IntegerAttr::new(element.clone(), value(random.bits(width))).unwrap().into()
                    })
                    .collect();
                let ty = Type::from(RankedTensorType::new(vec![count], element).unwrap());
                let dense = DenseElementsAttr::from_attributes(ty.clone(), &values).unwrap();
                assert_eq!(dense.attributes().collect::<Vec<_>>(), values);
                assert_eq!(
                    DenseElementsAttr::from_bytes(ty, dense.as_bytes().to_vec()).unwrap(),
                    dense
                );
                assert_reads_back(&dense.into());
            }
        }
    }
}
