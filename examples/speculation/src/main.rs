//! Decides what may be hoisted out of a loop, from the operation table of `calc.td` and from the
//! attributes of the runtime functions in `calls.def`.

use attrgen_runtime::Speculatability;
use attrgen_runtime::dialect::Attribute;
use attrgen_runtime::dialect::builtin::IntegerAttr;
use attrgen_runtime::function::{Profiles, Runtime};

attrgen_macros::include_defs!("calc.td");

mod calls {
    attrgen_macros::include_defs!("calls.def");
}

impl CalcDialectHooks for CalcDialect {
    fn div_speculatability(operands: &[Option<Attribute>]) -> Speculatability {
        let divisor =
            operands.get(1).and_then(|operand| operand.as_ref()?.downcast_ref::<IntegerAttr>());
        match divisor {
            Some(divisor) if !divisor.value().is_zero() => Speculatability::Speculatable,
            _ => Speculatability::NotSpeculatable,
        }
    }
}

fn run() -> Vec<String> {
    let body: [(&str, &[Option<i32>]); 6] = [
        ("calc.add", &[None, None]),
        ("calc.div", &[None, Some(4)]),
        ("calc.div", &[None, Some(0)]),
        ("calc.div", &[Some(4), None]),
        ("calc.load", &[None]),
        ("calc.scope", &[]),
    ];
    let mut lines = Vec::new();
    for (name, constants) in body {
        let operation = CALC_DIALECT.operation(name).expect("calc.td defines it");
        let operands: Vec<_> =
            constants.iter().map(|value| value.map(|it| IntegerAttr::from(it).into())).collect();
        let verdict = match operation.speculatability(&operands) {
            Speculatability::Speculatable if operation.is_memory_effect_free() => "hoist",
            Speculatability::RecursivelySpeculatable => "look inside",
            _ => "keep",
        };
        lines.push(format!("{name} {constants:?}: {verdict}, pure: {}", operation.is_pure()));
    }
    for call in calls::Calls::ALL {
        let (answer, is_pure) =
            (call.speculatability(Profiles::NONE), call.is_pure(Profiles::NONE));
        lines.push(format!("{}: {answer:?}, pure: {is_pure}", call.name()));
    }
    lines
}

fn main() {
    println!("{}", run().join("\n"));
}

#[test]
fn output() {
    let expected = [
        "calc.add [None, None]: hoist, pure: true",
        "calc.div [None, Some(4)]: hoist, pure: false",
        "calc.div [None, Some(0)]: keep, pure: false",
        "calc.div [Some(4), None]: keep, pure: false",
        "calc.load [None]: keep, pure: false",
        "calc.scope []: look inside, pure: false",
        "popcount: Speculatable, pure: true",
        "checked_div: NotSpeculatable, pure: false",
    ];
    assert_eq!(run(), expected);
}
