//! What a table answers.

use attrgen_runtime::Speculatability;
use attrgen_runtime::function::{
    Access, Attribute, Error, Kind, Location, Profiles, Runtime, Slot, Target, Type, Value,
};

use crate::three_ways::file::{Rt, RtOwns};

const NONE: Profiles = Profiles::NONE;

#[test]
fn functions_are_found_by_symbol() {
    assert_eq!(Rt::ALL, [Rt::ThreadNum, Rt::Alloc, Rt::Log, Rt::Hash64]);
    assert_eq!(Rt::from_name("__rt thread \"num\""), Some(Rt::ThreadNum));
    assert_eq!(
        (Rt::Hash64.name(), Rt::Hash64.index(), format!("{:?}", Rt::Hash64)),
        ("hash64", 3, "Hash64".into())
    );
    for miss in ["thread_num", "", "alloc ", "allo", "alloc log"] {
        assert_eq!(Rt::from_name(miss), None);
    }
}

#[forbid(unsafe_code)]
mod large {
    attrgen_macros::include_defs!("tests/function/defs/large.def");
}

#[test]
fn every_symbol_of_a_large_table_is_found_and_no_other() {
    assert_eq!((large::Large::COUNT, large::Empty::COUNT), (1100, 0));
    assert_eq!(large::Empty::from_name("f"), None);
    for (index, function) in large::Large::ALL.iter().enumerate() {
        assert_eq!(large::Large::from_name(&format!("function_{index}")), Some(*function));
        assert_eq!(large::Large::from_name(&format!("function-{index}")), None);
        assert_eq!(function.cost(NONE), Some(index as i64));
    }
}

#[test]
fn signatures_and_attributes_are_data() {
    let signature = Rt::Log.signature();
    assert_eq!(
        (signature.parameters, signature.result, signature.is_variadic),
        (vec![Type::U8, Type::Ptr], Type::Void, true)
    );
    assert_eq!([0, 1, 2].map(|index| Rt::Log.parameter_name(index)), [Some("type"), None, None]);
    let result = Rt::Alloc.attributes(Slot::Result, NONE);
    assert_eq!(result.get(Kind::Align).map(Attribute::value), Some(&Value::Integer(16)));
    assert!(Rt::Alloc.attributes(Slot::Parameter(usize::MAX), NONE).is_empty());
    let other =
        |profiles| Rt::ThreadNum.attributes(Slot::Function, profiles).memory().at(Location::Other);
    assert_eq!(
        [NONE, Rt::OPTIMISTIC, Rt::OPTIMISTIC | Rt::TRACING].map(other),
        [Access::ReadWrite, Access::None, Access::ReadWrite]
    );
}

#[test]
fn a_profile_belongs_to_its_name() {
    #[derive(Clone, Copy, attrgen_macros::Runtime)]
    #[defs(profile tracing; profile verbose;)]
    enum Log {
        #[function(fn note() with if tracing { noinline }, if verbose { cold })]
        Note,
    }
    let note = |profiles| Log::Note.attributes(Slot::Function, profiles).to_string();
    assert_eq!([Rt::OPTIMISTIC, Rt::TRACING].map(note), ["", "noinline"]);
    assert_eq!(Log::profile("tracing"), Some(Rt::TRACING));
    const ALL: Profiles = Log::VERBOSE.union(Rt::OPTIMISTIC).union(Log::TRACING);
    assert_eq!(note(ALL), "cold noinline");
    let again = Rt::TRACING | Rt::OPTIMISTIC | Log::VERBOSE | Log::TRACING;
    assert_eq!(std::collections::HashSet::from([ALL, again, Log::VERBOSE]).len(), 2);
    assert!(ALL.contains(Rt::TRACING) && !Rt::TRACING.contains(ALL));
    assert_eq!([again, Log::TRACING, NONE], [ALL, Rt::TRACING, Profiles::NONE]);
}

#[test]
fn own_attributes_are_typed_and_const() {
    const ANSWERS: (bool, bool, Option<i64>, Option<i64>) =
        (Rt::Alloc.may_gc(NONE), Rt::Log.may_gc(NONE), Rt::Hash64.cost(NONE), Rt::Log.cost(NONE));
    const OWNERS: [Option<RtOwns>; 3] = [
        Rt::Alloc.owns(Slot::Result, NONE),
        Rt::Log.owns(Slot::Parameter(1), NONE),
        Rt::Log.owns(Slot::Parameter(0), NONE),
    ];
    assert_eq!(ANSWERS, (true, false, Some(64), None));
    assert_eq!(OWNERS, [Some(RtOwns::Owned), Some(RtOwns::Borrowed), None]);
}

#[derive(Clone, Copy, attrgen_macros::Runtime)]
enum Recent {
    #[function(fn reader(ptr) -> i32 with speculatable, memory(read), preserve_nonecc)]
    Reader,
    #[attrgen(allow = "opposite-hints")]
    #[function(fn tepid() with hot, cold)]
    Tepid,
}

#[test]
fn speculatability_and_purity_follow_from_the_attributes() {
    assert_eq!(
        (Rt::Hash64.speculatability(NONE), Rt::Hash64.is_pure(NONE)),
        (Speculatability::Speculatable, true)
    );
    assert_eq!(
        (Recent::Reader.speculatability(NONE), Recent::Reader.is_pure(NONE)),
        (Speculatability::Speculatable, false)
    );
    assert_eq!(Recent::Tepid.speculatability(NONE), Speculatability::NotSpeculatable);

    #[derive(Clone, Copy, attrgen_macros::Runtime)]
    #[defs(profile fast;)]
    enum Spellings {
        #[function(fn old() -> i32 with speculatable, readnone)]
        Old,
        #[function(fn parts() -> i32 with speculatable, memory(argmem: none))]
        Parts,
        #[function(fn met() -> i32 with speculatable, memory(read), if fast { memory(none) })]
        Met,
        #[function(fn there() -> i32 with memory(none), if target_os = "aix" { speculatable })]
        There,
    }
    let aix = NONE.on(&Target::new("powerpc64-ibm-aix", 22).unwrap());
    let pure = |profiles| Spellings::ALL.iter().map(move |each| each.is_pure(profiles));
    assert!(
        pure(NONE.on(&Target::new("x86_64-linux-gnu", 22).unwrap())).eq([true, true, false, false])
    );
    assert!(pure(Spellings::FAST | aix).eq([true; 4]));
}

#[test]
fn a_declaration_fails_only_for_what_the_version_cannot_say() {
    let declare =
        |llvm| Recent::Reader.declaration(NONE, &Target::new("aarch64-linux", llvm).unwrap());
    assert!(declare(19).is_ok());
    assert_eq!(
        declare(18).unwrap_err().to_string(),
        "`reader`: `preserve_nonecc` needs LLVM 19, and this is for 18"
    );
    assert_eq!(Target::new("aarch64-linux", 24), Err(Error::UnknownVersion(24)));
}

#[test]
fn encodings_follow_the_version() {
    for (attribute, llvm, encoding) in [
        ("memory(read)", 19, Some(0x15)),
        ("memory(read)", 21, Some(0x55)),
        ("memory(read)", 22, Some(0x555)),
        ("memory(errnomem: write)", 20, Some(0x20)),
        ("captures(address, ret: none)", 21, Some(0x30)),
        ("captures(none)", 20, None),
        ("nocapture", 20, Some(0)),
        ("nocapture", 21, None),
        ("allocsize(1)", 16, Some(0x1_FFFF_FFFF)),
        ("uwtable", 16, Some(2)),
        ("fastcc", 22, None),
        ("dead_on_return", 22, Some(0)),
        ("dead_on_return", 23, Some(u64::MAX)),
        ("dead_on_return(8)", 22, None),
        ("dead_on_return(8)", 23, Some(8)),
        ("denormal_fpenv(preservesign|ieee, float: dynamic)", 23, Some(0xF1)),
    ] {
        let target = Target::new("x86_64-linux", llvm).unwrap();
        assert_eq!(
            attribute.parse::<Attribute>().unwrap().encoding(&target),
            encoding,
            "{attribute} in {llvm}"
        );
    }
}
