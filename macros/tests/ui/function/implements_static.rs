use attrgen_macros::implements;

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(profile gc;)]
#[variables(static ticks: u32; static depth: u32 with thread_local; static line: u8 with align 64;)]
enum Rt {
    #[function(fn poll(u32) when gc)]
    #[function(fn poll(u64) when !gc)]
    Poll,
}

#[implements(RtVariable::Ticks)]
static READ_ONLY: u32 = 0;

#[implements(RtVariable::Ticks)]
static mut WIDE: u64 = 0;

#[implements(RtVariable::Depth)]
static mut SHARED: u32 = 0;

#[implements(RtVariable::Line)]
static mut LOOSE: u8 = 0;

#[implements(RtVariable::Ticks)]
extern "C" fn getter() -> u32 {
    0
}

#[implements(Rt::Poll)]
extern "C" fn poll(_: u32) {}

fn main() {}
