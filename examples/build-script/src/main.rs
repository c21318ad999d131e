//! Looks functions up by symbol in a table that the build script generated.

use attrgen_runtime::function::{Profiles, Runtime, Slot};

include!(concat!(env!("OUT_DIR"), "/atomics.rs"));

fn main() {
    for symbol in ["atomic_add64", "atomic_swap8", "atomic_swap64"] {
        let Some(function) = Atomics::from_name(symbol) else {
            println!("{symbol} is not in the runtime");
            continue;
        };
        let cell = function.attributes(Slot::Parameter(0), Profiles::NONE);
        let (result, cost) = (function.signature().result, function.cost(Profiles::NONE));
        println!("{function:?} wants `{cell}`, returns {result} and costs {}", cost.unwrap_or(0));
    }
}
