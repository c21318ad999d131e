//! Declares a runtime's functions for a target: `example-def-file [TRIPLE [PROFILE]]`.

use attrgen_runtime::function::{Profiles, Runtime, Target};

attrgen_macros::include_defs!("defs/runtime.def");

// A code generator can ask in `const` where it needs a safepoint.
const _: () = assert!(Rt::RtAlloc.may_gc(Profiles::NONE));

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let triple = arguments.next().unwrap_or_else(|| "x86_64-unknown-linux-gnu".to_owned());
    let profiles = match arguments.next() {
        Some(name) => Rt::profile(&name).ok_or("there is no such profile")?,
        None => Profiles::NONE,
    };
    let target = Target::new(&triple, 22)?;
    for function in Rt::ALL {
        println!("{}", function.declaration(profiles, &target)?);
    }
    Ok(())
}
