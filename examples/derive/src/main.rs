//! Writes a table inline, checks a Rust runtime against it, and adds the table's attributes to an
//! existing declaration.

use attrgen_macros::{Runtime, implements};
use attrgen_runtime::function::{Declaration, Error, Implementations, Runtime, Target};

#[derive(Clone, Copy, Runtime)]
#[defs(
    profile optimistic;
    attrs Input { if optimistic { readonly, captures(none) } }
)]
enum Rt {
    #[function(fn rt_first(bytes: ptr [Input]) -> u8 with nounwind)]
    First,
    #[function(fn rt_gcd(a: u32, b: u32) -> u32 with Pure)]
    Gcd,
}

#[implements(Rt::First, export = "rt_first")]
extern "C" fn first(bytes: &u8) -> u8 {
    *bytes
}

#[implements(Rt::Gcd, export = "rt_gcd")]
extern "C" fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Stops compiling when the table gains a function that has no implementation.
const RUNTIME: Implementations<Rt> = attrgen_runtime::implementations!(Rt: first, gcd);

fn main() -> Result<(), Error> {
    let target = Target::new("riscv64-unknown-linux-gnu", 22)?;
    for (function, _address) in RUNTIME.iter() {
        println!("{}", function.declaration(Rt::OPTIMISTIC, &target)?);
    }
    println!("rt_gcd(12, 18) = {}", gcd(12, 18));

    for line in ["declare i8 @rt_first(ptr nonnull) noinline", "declare i8 @rt_first(ptr readnone)"]
    {
        let mut existing: Declaration = line.parse()?;
        match Rt::First.append(&mut existing, Rt::OPTIMISTIC, &target) {
            Ok(()) => println!("{existing}"),
            Err(error) => println!("{error}"),
        }
    }
    Ok(())
}
