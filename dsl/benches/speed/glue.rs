//! What the inkwell glue and a table's queries cost, beside the same call built by hand.

use crate::Result;
use crate::crates::{Crate, attrgen_dependencies};

const INKWELL: &str = "inkwell = { version = '0.11', features = ['llvm22-1-prefer-dynamic'] }";

const CALLS: &str = r#"
use attrgen_runtime::function::{Runtime, Slot};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::{context::Context, targets::TargetTriple};
use std::hint::black_box;

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(profile optimistic; attribute may_gc on fn;)]
enum Rt {
    #[function(fn find(map: ptr [nonnull, if optimistic { readonly }], key: usize, tag: u8) -> ptr
        with nounwind, may_gc, if optimistic { nosync, willreturn, memory(read) })]
    Find,
    #[function(fn unwind(ptr) when target_os = "linux")]
    Unwind,
}

mod glue {
    attrgen_runtime::inkwell_glue!();
}

/// The median time of one run, in nanoseconds.
fn time<T>(work: impl Fn() -> T) -> f64 {
    let batch = |_| {
        let start = std::time::Instant::now();
        (0..500).for_each(|_| drop(black_box(work())));
        start.elapsed().as_nanos() as f64 / 500.0
    };
    let mut batches: Vec<f64> = (0..101).map(batch).collect();
    batches.sort_by(f64::total_cmp);
    batches[50]
}

fn round() -> [(&'static str, f64); 7] {
    let context = Context::create();
    let (module, builder) = (context.create_module("m"), context.create_builder());
    module.set_triple(&TargetTriple::create("x86_64-unknown-linux-gnu"));
    let main = module.add_function("main", context.void_type().fn_type(&[], false), None);
    builder.position_at_end(context.append_basic_block(main, "entry"));
    let new_glue = || glue::Glue::new(&module, Rt::OPTIMISTIC).unwrap();
    let glue = new_glue();
    glue.declare(Rt::Find).unwrap();

    let map = context.ptr_type(0.into()).const_null();
    let (key, tag) = (context.i64_type().const_zero(), context.i8_type().const_zero());
    let zeroext = context.create_enum_attribute(Attribute::get_named_enum_kind_id("zeroext"), 0);
    let by_hand = || {
        let callee = module.get_function("find").unwrap();
        let call = builder.build_call(callee, &[map.into(), key.into(), tag.into()], "").unwrap();
        call.add_attribute(AttributeLoc::Param(2), zeroext);
    };
    let arguments = [map.into(), key.into(), tag.into()];
    let (find, profiles) = (|| black_box(Rt::Find), || *black_box(&Rt::OPTIMISTIC));
    [
        ("a call by hand", time(by_hand)),
        ("`call`", time(|| glue.call(&builder, Rt::Find, &arguments, "").unwrap())),
        ("`call` on a new `Glue`", time(|| new_glue().call(&builder, Rt::Find, &arguments, ""))),
        ("`is_pure`", time(|| find().is_pure(profiles()))),
        ("an own attribute", time(|| find().may_gc(profiles()))),
        ("`is_present`", time(|| black_box(Rt::Unwind).is_present(profiles(), glue.target()))),
        ("`attributes`", time(|| find().attributes(Slot::Function, profiles()))),
    ]
}

fn main() {
    // The first round gets its memory from the system, and the second reuses it.
    let [_, rows] = [round(), round()];
    for (what, time) in rows {
        println!("| {what} | {time:.0} ns | {:.2}× |", time / rows[0].1);
    }
}
"#;

pub fn calls() -> Result<()> {
    Crate::new("glue", &(attrgen_dependencies() + INKWELL), CALLS)?.show()
}
