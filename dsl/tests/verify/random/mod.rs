//! Soundness: the verdicts on random programs, against what those do when they run.
//!
//! `ATTRGEN_PROGRAMS` asks for more programs than usual.

mod machine;
mod program;

use std::fmt::Write;

use attrgen::verify::{Promise, Verdict};
use attrgen_runtime::function::{Attribute, Declaration, Value};
use fastrand::Rng;

use self::machine::{Conduct, Machine};
use self::program::{FUNCTIONS, GLOBALS, Program};
use crate::Project;

const PROGRAMS: u64 = 60;
/// A history is a sequence of `CALLS` calls on the same memory.
const HISTORIES: usize = 300;
const CALLS: usize = 6;

const OF_FUNCTION: [&str; 12] = [
    "memory(none)",
    "memory(read)",
    "memory(write)",
    "memory(argmem: read)",
    "memory(argmem: readwrite)",
    "memory(inaccessiblemem: readwrite)",
    "memory(argmem: readwrite, inaccessiblemem: readwrite)",
    "memory(readwrite, argmem: read)",
    "nofree",
    "norecurse",
    "noreturn",
    "willreturn",
];
const OF_PARAMETER: [&str; 7] = [
    "readnone",
    "readonly",
    "writeonly",
    "captures(none)",
    "captures(ret: address, provenance)",
    "nofree",
    "returned",
];

fn programs() -> impl Iterator<Item = (u64, Program, Rng)> {
    let count = std::env::var("ATTRGEN_PROGRAMS").map_or(PROGRAMS, |it| it.parse().unwrap());
    (0..count).map(|seed| {
        let mut rng = Rng::with_seed(seed);
        (seed, Program::new(&mut rng), rng)
    })
}

/// A row makes each promise under a choice of profiles of its own, so that none contradicts
/// another.
fn table() -> String {
    let mut cases = 0..;
    let mut list = |promises: &[&str]| {
        let each = promises.iter().zip(&mut cases).map(|(promise, case): (_, u32)| {
            let bits = (0..5).map(|bit| format!("{}p{bit}", ["!", ""][case as usize >> bit & 1]));
            format!("if {} {{ {promise} }}", bits.collect::<Vec<_>>().join(" && "))
        });
        each.collect::<Vec<_>>().join(", ")
    };
    let [first, second, result, function] =
        [&OF_PARAMETER[..], &OF_PARAMETER, &["noalias"], &OF_FUNCTION].map(&mut list);
    let mut table: String = (0..5).map(|bit| format!("profile p{bit};\n")).collect();
    writeln!(table, "runtime Rt {{\n  static g{}: ptr;", GLOBALS - 1).unwrap();
    for index in 0..FUNCTIONS {
        writeln!(
            table,
            "  fn f{index}(ptr [{first}], ptr [{second}], u64) -> ptr [{result}] with {function};"
        )
        .unwrap();
    }
    table + "}\n"
}

/// For each function, what its calls did.
fn observe(program: &Program, rng: &mut Rng) -> Vec<Vec<Conduct>> {
    let mut observed: Vec<Vec<Conduct>> = (0..FUNCTIONS).map(|_| Vec::new()).collect();
    for _ in 0..HISTORIES {
        let functions = [(); CALLS].map(|()| rng.usize(..FUNCTIONS));
        let mut machine = Machine::new(program, rng);
        for function in functions {
            let conduct = machine.call(function);
            let has_returned = conduct.has_returned;
            observed[function].push(conduct);
            if !has_returned {
                break;
            }
        }
    }
    observed
}

/// The calls of a promise's function, each with whether it breaks the promise.
fn calls<'a>(observed: &'a [Vec<Conduct>], promise: &Promise) -> Vec<(&'a Conduct, bool)> {
    let attribute: Attribute = promise.attribute.parse().unwrap();
    let breaks = |conduct: &Conduct| match *attribute.value() {
        Value::Memory(memory) => !conduct.keeps(memory),
        _ => conduct.broken.contains(&(promise.slot, &promise.attribute)),
    };
    let function: usize = promise.symbol[1..].parse().unwrap();
    observed[function].iter().map(|conduct| (conduct, breaks(conduct))).collect()
}

#[test]
fn no_call_breaks_a_proved_promise_and_some_call_breaks_a_broken_one() {
    let (table, mut counts) = (table(), [0; 4]);
    let (mut wrong, mut example) = (Vec::new(), None);
    for (seed, program, mut rng) in programs() {
        let observed = observe(&program, &mut rng);
        let project = Project::new(&[("t.def", &table), ("m.ll", &program.module())]);
        for promise in &project.report(&["m.ll"]).promises {
            let calls = calls(&observed, promise);
            let mut defined = calls.iter().filter(|(call, _)| !call.is_undefined);
            let is_right = match promise.verdict {
                Verdict::Proved => defined.all(|&(_, breaks)| !breaks),
                Verdict::ProvedOnReturn => {
                    defined.all(|&(call, breaks)| !breaks || !call.has_returned)
                }
                // A pointer that is stored counts as captured, even if it is overwritten later.
                Verdict::Broken if promise.reason.as_ref().unwrap().starts_with("stores") => {
                    !promise.is_always
                }
                // Undefined behaviour may hide the instruction that breaks it.
                Verdict::Broken => calls.iter().any(|&(call, breaks)| breaks || call.is_undefined),
                Verdict::Unknown => true,
            };
            if !is_right {
                let Promise { symbol, slot, attribute, verdict, reason, .. } = promise;
                wrong.push(format!(
                    "seed {seed}: {symbol} {slot:?} {attribute} is {verdict}: {reason:?}"
                ));
                example.get_or_insert_with(|| program.module());
            }
            counts[promise.verdict as usize] += 1;
        }
    }
    assert!(wrong.is_empty(), "{}\nThe first is of:\n{}", wrong.join("\n"), example.unwrap());
    let [proved, _, broken, unknown] = counts;
    assert!(proved > 3 * unknown && broken > 3 * unknown, "{counts:?}");
}

#[test]
#[ignore = "needs LLVM 22"]
fn what_llvm_rightly_infers_is_never_broken_and_is_mostly_proved() {
    let (table, mut inferred, mut refuted, mut proved) = (table(), 0, 0, 0);
    for (seed, program, mut rng) in programs() {
        let project = Project::new(&[("t.def", &table), ("m.ll", &program.module())]);
        let module = project.run("opt-22", "-S -passes=inferattrs,function-attrs m.ll").ok();
        let observed = observe(&program, &mut rng);
        for promise in &project.report(&["m.ll"]).promises {
            let (header, attribute) =
                (header(&module, &promise.symbol), promise.attribute.parse::<Attribute>().unwrap());
            if header.attributes(promise.slot).get(attribute.kind()) != Some(&attribute) {
                continue;
            }
            inferred += 1;
            // LLVM 22 misses some captures in a cycle of calls, which a run then shows.
            if calls(&observed, promise).iter().any(|&(_, breaks)| breaks) {
                refuted += 1;
                continue;
            }
            assert_ne!(promise.verdict, Verdict::Broken, "seed {seed}: {promise:#?}\n{module}");
            proved += usize::from(promise.verdict == Verdict::Proved);
        }
    }
    let tally = format!("of {inferred}, {proved} are proved and {refuted} refuted");
    assert!(
        inferred > 500 && proved * 100 >= inferred * 95 && refuted * 100 <= inferred,
        "{tally}"
    );
}

fn header(module: &str, symbol: &str) -> Declaration {
    let line = module
        .lines()
        .find(|it| it.starts_with("define") && it.contains(&format!("@{symbol}(")))
        .unwrap();
    let groups =
        module.lines().filter(|it| it.starts_with("attributes")).collect::<Vec<_>>().join("\n");
    format!("{}\n{groups}", line.replacen("define", "declare", 1).trim_end_matches('{'))
        .parse()
        .unwrap()
}
