//! Parses and verifies one file through the bridge, and as unregistered operations.

use std::fmt::Write;

use divan::Bencher;
use divan::counter::ItemsCount;
use melior::Context;
use melior::ir::Module;

#[path = "../tests/bridge/dock.rs"]
mod dock;

const SIZES: [usize; 3] = [25_000, 50_000, 100_000];

/// Four kinds of operation in turn. Their attributes take `distinct_values` different values.
fn file(operations: usize, distinct_values: usize) -> String {
    let mut text = String::new();
    for index in 0..operations / 4 {
        let value = index % distinct_values;
        let crate_type = "!dock.crate<i32, <1 to 8>>";
        writeln!(
            text,
            r#"%n{index} = "dock.number"() <{{value = {value} : i32}}> : () -> i32
%j{index} = "dock.join"(%n{index}, %n{index}) : (i32, i32) -> i32
%c{index} = "dock.pack"(%j{index}) <{{slots = #dock.range<0 to {value}>}}> : (i32) -> {crate_type}
"dock.load"(%c{index}) <{{operandSegmentSizes = array<i32: 1, 0>}}> : ({crate_type}) -> ()"#
        )
        .unwrap();
    }
    text
}

/// Each run has a new context, so that it finds no value remembered.
fn parse(bencher: Bencher<'_, '_>, operations: usize, values: usize, prepare: fn(&Context)) {
    let text = file(operations, values);
    let context = || {
        let context = Context::new_with_threading(false);
        prepare(&context);
        context
    };
    bencher.counter(ItemsCount::new(operations)).with_inputs(context).bench_local_refs(|context| {
        Module::parse(context, &text).expect("the file is valid");
    });
}

/// With 25,000 values, no two attributes of the file are equal.
#[divan::bench(args = SIZES, consts = [100, 25_000], sample_count = 5)]
fn bridge<const VALUES: usize>(bencher: Bencher<'_, '_>, operations: usize) {
    parse(bencher, operations, VALUES, |context| {
        attrgen_melior::load(context, dock::dialects()).expect("the dialect loads");
    });
}

#[divan::bench(args = SIZES, consts = [100, 25_000], sample_count = 5)]
fn unregistered<const VALUES: usize>(bencher: Bencher<'_, '_>, operations: usize) {
    parse(bencher, operations, VALUES, |context| context.set_allow_unregistered_dialects(true));
}

fn main() {
    divan::main();
}
