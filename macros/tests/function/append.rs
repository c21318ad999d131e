//! Appending at run time.

use attrgen_runtime::function::{Declaration, Error, Profiles, Runtime, Slot, Target};
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::RngSeed;

use crate::three_ways::file::Rt;

const GETTER: &str = r#"@"__rt thread \22num\22""#;

fn appended(function: Rt, line: &str, llvm: u32) -> Result<String, Error> {
    let before: Declaration = line.parse().unwrap();
    let mut declaration = before.clone();
    let outcome = function.append(
        &mut declaration,
        Rt::OPTIMISTIC,
        &Target::new("s390x-linux", llvm).unwrap(),
    );
    assert!(outcome.is_ok() || declaration == before, "an error changed {line}");
    outcome.map(|()| declaration.to_string())
}

#[test]
fn what_was_there_stays() {
    let line = format!(
        "declare i32 {GETTER}(ptr nocapture nonnull) #0\nattributes #0 = {{ noinline readonly }}"
    );
    let function = "noinline nosync nounwind willreturn memory(inaccessiblemem: read)";
    assert_eq!(
        appended(Rt::ThreadNum, &line, 22).unwrap(),
        format!(
            "declare signext range(i32 -1, 64) i32 {GETTER}(ptr nonnull readonly captures(none)) {function}"
        )
    );
    assert_eq!(
        appended(Rt::ThreadNum, &line, 18).unwrap(),
        format!("declare signext i32 {GETTER}(ptr nocapture nonnull readonly) {function}")
    );
}

#[test]
fn a_merger_that_would_miscompile_is_refused() {
    #[derive(Clone, Copy, attrgen_macros::Runtime)]
    #[defs(struct Span { start: ptr, len: usize })]
    enum Risky {
        #[function(fn stop() with nounwind, willreturn)]
        Stop,
        #[function(fn plot(ptr [byval([3 x i64])]))]
        Plot,
        #[function(fn byte() -> llvm(i8))]
        Byte,
        #[function(fn first(Span) -> u64 with memory(argmem: read))]
        First,
    }
    let append = |function: Risky, triple: &str, line: &str| {
        let mut existing: Declaration = line.parse().unwrap();
        let outcome =
            function.append(&mut existing, Profiles::NONE, &Target::new(triple, 22).unwrap());
        outcome.map_or_else(|error| error.to_string(), |()| existing.to_string())
    };
    assert_eq!(
        append(Risky::Stop, "x86_64-linux", "declare void @stop() noreturn"),
        "`stop`: `willreturn` on the function conflicts with `noreturn`"
    );
    assert!(
        append(Risky::Plot, "x86_64-linux", "declare void @plot(ptr)")
            .contains("so would any call")
    );
    assert!(
        append(Risky::Byte, "s390x-linux", "declare zeroext i8 @byte()")
            .contains("it has `zeroext`")
    );
    // This travels as the table's does, but the pointer has become an integer.
    assert_eq!(
        append(Risky::First, "x86_64-linux-gnu", "declare i64 @first({ i64, i64 })"),
        "declare i64 @first({ i64, i64 }) memory(read)"
    );
}

#[test]
fn a_declaration_must_pass_its_values_as_the_table_does() {
    #[derive(Clone, Copy, attrgen_macros::Runtime)]
    #[defs(struct Big { a: [i64; 3] })]
    enum Shapes {
        #[function(fn grow(Big, ptr [nonnull]) -> Big with memory(target_mem0: write))]
        Grow,
    }
    let target = Target::new("x86_64-linux-gnu", 21).unwrap();
    let append = |line: &str| {
        let mut declaration: Declaration = line.parse().unwrap();
        Shapes::Grow.append(&mut declaration, Profiles::NONE, &target).map(|()| declaration)
    };
    let own = Shapes::Grow.declaration(Profiles::NONE, &target).unwrap();
    let appended = append(&own.to_string()).unwrap();
    assert_eq!((&appended, appended.passing(Slot::Result)), (&own, own.passing(Slot::Result)));
    assert!(
        append("declare void @grow(ptr, ptr, ptr)")
            .unwrap_err()
            .to_string()
            .contains("it lacks `sret")
    );
    let rusts =
        append("declare void @grow(ptr sret([24 x i8]), ptr byval([24 x i8]) align 8, ptr)");
    assert!(rusts.unwrap().to_string().contains("ptr byval([24 x i8]) align 8, ptr nonnull)"));
    assert_eq!(
        append("declare void @grow(ptr, ptr, ptr inreg)").unwrap_err().to_string(),
        "`grow`: it has `inreg`, but the table does not (parameter 2)"
    );
}

#[test]
fn a_conflict_names_the_function_the_slot_and_both_attributes() {
    for (function, line, slot, existing, added) in [
        (
            Rt::ThreadNum,
            format!("declare i32 {GETTER}(ptr readnone)"),
            Slot::Parameter(0),
            "readnone",
            "readonly",
        ),
        (
            Rt::ThreadNum,
            format!("declare zeroext i32 {GETTER}(ptr)"),
            Slot::Result,
            "zeroext",
            "signext",
        ),
        (
            Rt::ThreadNum,
            format!("declare i32 {GETTER}(ptr) writeonly"),
            Slot::Function,
            "memory(write)",
            "memory(inaccessiblemem: read)",
        ),
        (
            Rt::Alloc,
            "declare ptr @alloc(i64) nosync".into(),
            Slot::Function,
            "nosync",
            "\"may_gc\"",
        ),
        (
            Rt::Log,
            "declare void @log(i8, ptr, ...)".into(),
            Slot::Function,
            "ccc",
            "preserve_mostcc",
        ),
    ] {
        let Err(Error::Conflict(conflict)) = appended(function, &line, 22) else {
            panic!("no conflict in {line}")
        };
        assert_eq!((&*conflict.function, conflict.slot), (function.name(), slot));
        assert_eq!(
            (conflict.existing.to_string(), conflict.added.to_string()),
            (existing.into(), added.into())
        );
    }
}

#[test]
fn another_signature_is_refused() {
    for line in [
        "declare ptr @alloc(i32)",
        "declare ptr @alloc(i64, ...)",
        "declare void @alloc(i64)",
        "declare ptr @other(i64)",
    ] {
        assert!(matches!(appended(Rt::Alloc, line, 22), Err(Error::Signature { .. })), "{line}");
    }
}

#[test]
fn one_attribute_can_be_added() {
    let mut declaration =
        Rt::Alloc.declaration(Profiles::NONE, &Target::new("i686-linux", 22).unwrap()).unwrap();
    let mut add = |slot, attribute: &str| {
        declaration.add(slot, attribute.parse().unwrap()).map_err(|error| error.to_string())
    };
    assert_eq!(add(Slot::Result, "align 32"), Ok(()));
    assert_eq!(
        add(Slot::Parameter(1), "noundef").unwrap_err(),
        "`alloc`: there is no such parameter (parameter 1)"
    );
    assert_eq!(add(Slot::Function, "optnone").unwrap_err(), "`alloc`: `optnone` needs `noinline`");
    assert!(declaration.to_string().starts_with("declare noalias nonnull align 32 "));
}

#[test]
fn a_nul_in_a_key_is_a_byte_like_any_other() {
    let line = r#"declare void @f() "\00k\00"="\00""#;
    assert_eq!(line.parse::<Declaration>().unwrap().to_string(), line);
}

const ON_FUNCTION: &[&str] = &[
    "nounwind",
    "noinline",
    "alwaysinline",
    "cold",
    "memory(read)",
    "memory(argmem: read)",
    "memory(argmem: readwrite)",
    "\"k\"=\"1\"",
    "\"k\"=\"2\"",
    "uwtable",
    "uwtable(sync)",
    "hidden",
];
const ON_PARAMETER: &[&str] = &[
    "readnone",
    "readonly",
    "writable",
    "nonnull",
    "align 4",
    "align 16",
    "byval(i32)",
    "nocapture",
    "captures(address)",
    "captures(ret: provenance)",
    "initializes((0, 4))",
    "initializes((2, 8), (9, 10))",
    "dereferenceable(4)",
    "dereferenceable(8)",
    "nest",
];

/// Each attribute that can be added to the ones before it.
fn declarations() -> impl Strategy<Value = Declaration> {
    let some = |pool: &'static [&'static str]| subsequence(pool, 0..=2);
    (some(ON_FUNCTION), some(ON_PARAMETER), some(ON_PARAMETER)).prop_map(
        |(function, first, second)| {
            let mut declaration: Declaration = "declare void @f(ptr, ptr)".parse().unwrap();
            for (slot, attributes) in [
                (Slot::Function, function),
                (Slot::Parameter(0), first),
                (Slot::Parameter(1), second),
            ] {
                attributes
                    .iter()
                    .for_each(|attribute| _ = declaration.add(slot, attribute.parse().unwrap()));
            }
            declaration
        },
    )
}

fn together(parts: [&Declaration; 3]) -> Option<Declaration> {
    let mut result = parts[0].clone();
    parts[1..].iter().try_for_each(|part| result.append(part)).ok().map(|()| result)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn appending_is_idempotent_and_commutes(a in declarations(), b in declarations()) {
        let mut once = a.clone();
        let once = once.append(&b).ok().map(|()| once);
        prop_assert_eq!(&together([&a, &b, &b]), &once);
        // A declaration may have one of these, but may not gain it.
        if !["byval", "nest"].iter().any(|word| format!("{a}{b}").contains(word)) {
            prop_assert_eq!(&together([&b, &a, &a]), &once);
        }
        prop_assert_eq!(together([&a, &a, &a]), Some(a));
    }

    /// Only the result: a third `memory` that implies two others settles their clash if it comes
    /// first.
    #[test]
    fn the_order_of_three_does_not_change_the_result(a in declarations(), b in declarations(), c in declarations()) {
        let results: Vec<_> = [[&a, &b, &c], [&b, &c, &a], [&c, &a, &b]].into_iter().filter_map(together).collect();
        prop_assert!(results.windows(2).all(|pair| pair[0] == pair[1]));
    }

    #[test]
    fn a_declaration_reads_back_from_its_text(a in declarations()) {
        prop_assert_eq!(a.to_string().parse::<Declaration>(), Ok(a));
    }
}
