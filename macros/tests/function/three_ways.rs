//! A file, a derive and the generator give the same table.

use attrgen_runtime::function::{Profiles, Runtime, Slot, Target};

pub mod file {
    attrgen_macros::include_defs!("tests/function/defs/runtime.def", deny = "warnings");
}

mod derived {
    #[derive(Clone, Copy, attrgen_macros::Runtime)]
    #[attrgen(include = ["tests/function/defs"], deny = ["warnings"])]
    #[defs(include "sets.def" defvar width = 6_4;)]
    #[defs(extend alloc(size: [noundef]) -> [nonnull];)]
    pub enum Rt {
        #[function(fn thread_num = r#"__rt thread "num""#(loc: ptr [Input]) -> i32 [range(i32 -1, 64)] with Getter)]
        ThreadNum,
        #[function(fn alloc(size: usize) -> ptr [noalias, align 16, owns(owned)]
            with may_gc, allocsize(size), cost(-3), if tracing { noinline })]
        Alloc,
        #[function(fn log(r#type: u8, ptr [owns(borrowed), initializes((0, 4))], ...) with preserve_mostcc, "k"="v";)]
        Log,
        #[attrgen(allow = ["llvm-aggregate"])]
        #[function(fn hash # width(v: llvm({ ptr, [2 x i8] })) -> u # width with Pure, cost(width))]
        AnyNameAtAll,
    }
}

/// Checked in, so that clippy reads it.
#[rustfmt::skip]
#[path = "generated.rs"]
mod generated;

fn everything<R: Runtime>() -> Vec<String> {
    let [optimistic, tracing] = ["optimistic", "tracing"].map(|name| R::profile(name).unwrap());
    let mut facts = Vec::new();
    for &function in R::ALL {
        let found = R::from_name(function.name()).map(R::index);
        facts.push(format!(
            "{found:?} {:?} {:?}",
            function.signature(),
            function.parameter_name(0)
        ));
        for profiles in [Profiles::NONE, optimistic, tracing, optimistic | tracing] {
            facts.push(function.attributes(Slot::Result, profiles).to_string());
            for (triple, llvm) in [("s390x-linux", 22), ("i686-linux", 16)] {
                let target = Target::new(triple, llvm).unwrap();
                facts.push(function.declaration(profiles, &target).unwrap().to_string());
            }
        }
    }
    facts
}

#[test]
fn the_tables_are_equal() {
    let expected = everything::<file::Rt>();
    assert_eq!(expected.len(), 4 * 13);
    assert_eq!(everything::<derived::Rt>(), expected);
    assert_eq!(everything::<generated::Rt>(), expected);
}

#[test]
fn the_checked_in_code_is_current() {
    let generated = attrgen::Builder::new().generate("tests/function/defs/runtime.def").unwrap();
    assert_eq!(generated.inputs.len(), 2);
    let checked_in = snapbox::Data::read_from("tests/function/generated.rs".as_ref(), None);
    snapbox::assert_data_eq!(generated.code, checked_in.raw());
}
