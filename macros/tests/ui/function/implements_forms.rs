use attrgen_macros::{AbiType, implements};

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(struct Triple { first: i64, second: u64, third: u8 })]
enum Rt {
    #[function(fn twice(site: u64, n: u64) -> u64)]
    Twice,
    #[function(fn keep(triple: Triple))]
    Keep,
    #[function(fn each(visit: fn(ptr, u32) -> bool))]
    Each,
    #[function(fn widen(f16))]
    Widen,
}

#[implements(Rt::Twice)]
extern "C" fn lacks_one(#[cfg(false)] site: u64, n: u64) -> u64 { n }

#[derive(AbiType)]
#[repr(C)]
struct Own { a: i64, b: *mut u8, c: u8 }

#[implements(Rt::Keep)]
extern "C" fn other_field(_: Own) {}

#[implements(Rt::Each)]
extern "C" fn other_callback(_: extern "C" fn(&u8) -> bool) {}

type Visit = extern "C" fn(&u8, u32) -> bool;

#[implements(Rt::Each)]
extern "C" fn hidden_callback(_: Visit) {}

#[implements(Rt::Widen)]
extern "C" fn no_such_type(_: u16) {}

fn main() {}
