use attrgen_macros::implements;

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(profile fast;)]
enum Rt {
    #[function(fn copied(ptr [byval([3 x i64])]))]
    Copied,
    #[function(fn filled(ptr [sret([3 x i64])]))]
    Filled,
    #[function(fn chained(ptr [nest]))]
    Chained,
    #[function(fn quick(u32 [if fast { inreg }]))]
    Quick,
    #[function(fn take(ptr))]
    Take,
    #[function(fn wide() -> i128)]
    Wide,
}

#[implements(Rt::Copied)]
extern "C" fn copied(_: &[i64; 3]) {}

#[implements(Rt::Filled)]
extern "C" fn filled(_: *mut [i64; 3]) {}

#[implements(Rt::Chained)]
extern "C" fn chained(_: *const u8) {}

#[implements(Rt::Quick)]
extern "C" fn quick(_: u32) {}

#[implements(Rt::Wide)]
extern "C" fn never() -> ! { loop {} }

#[allow(improper_ctypes_definitions)]
mod unknown {
    use super::{Rt, implements};

    #[implements(Rt::Take)]
    extern "C" fn fat(_: &'static str) {}

    #[implements(Rt::Take)]
    extern "C" fn no_niche(_: Option<*mut u8>) {}

    #[implements(Rt::Take)]
    extern "C" fn rusts_convention(_: fn(u8)) {}
}

fn main() {}
