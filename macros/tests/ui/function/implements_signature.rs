use attrgen_macros::implements;

#[derive(Clone, Copy, attrgen_macros::Runtime)]
enum Rt {
    #[function(fn next(n: u32) -> u32)]
    Next,
    #[function(fn quick() with fastcc)]
    Quick,
    #[function(fn log(ptr, ...))]
    Log,
    #[function(fn narrow(llvm(i8) [signext], llvm(i8) [zeroext]))]
    Narrow,
}

#[implements(Rt::Next)]
extern "C" fn count(n: u32, _: u32) -> u32 { n }

#[implements(Rt::Next)]
extern "C" fn width(_: u64) -> u32 { 0 }

#[implements(Rt::Next)]
extern "C" fn sign(_: u32) -> i32 { 0 }

#[implements(Rt::Next)]
extern "C" fn no_result(_: u32) {}

#[implements(Rt::Next, export = "nxet")]
extern "C" fn symbol(n: u32) -> u32 { n }

#[implements(Rt::Next)]
#[unsafe(no_mangle)]
extern "C" fn unmangled(n: u32) -> u32 { n }

#[implements(Rt::Quick)]
extern "C" fn convention() {}

#[implements(Rt::Log)]
extern "C" fn variadic(_: *const u8) {}

#[implements(Rt::Narrow)]
extern "C" fn extension(_: u8, _: u8) {}

fn main() {}
