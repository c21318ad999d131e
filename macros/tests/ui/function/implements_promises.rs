use attrgen_macros::implements;

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(profile optimistic;)]
enum Rt {
    #[function(fn calm() with nounwind)]
    Calm,
    #[function(fn ends() with willreturn)]
    Ends,
    #[function(fn look(ptr [if optimistic { readonly }]))]
    Look,
    #[function(fn get(ptr) -> u8 with memory(argmem: read))]
    Get,
    #[function(fn keep(ptr) with nofree)]
    Keep,
    #[function(fn present() -> ptr [nonnull])]
    Present,
    #[function(fn bare(llvm(i8)))]
    Bare,
    #[function(fn fresh() -> ptr [dereferenceable(64)])]
    Fresh,
    #[function(fn defined() -> u32 [noundef])]
    Defined,
}

#[implements(Rt::Calm)]
extern "C-unwind" fn calm() {}

#[implements(Rt::Ends)]
extern "C" fn ends() -> ! { loop {} }

#[implements(Rt::Look)]
extern "C" fn look(_: Option<&mut u8>) {}

#[implements(Rt::Get)]
extern "C" fn get(byte: &mut u8) -> u8 { *byte }

#[implements(Rt::Keep)]
extern "C" fn keep(_: Box<u8>) {}

#[implements(Rt::Present)]
extern "C" fn present() -> Option<&'static u8> { None }

#[implements(Rt::Bare)]
extern "C" fn bare(_: u8) {}

#[implements(Rt::Fresh)]
extern "C" fn fresh() -> Box<u8> { Box::new(0) }

#[implements(Rt::Defined)]
extern "C" fn defined() -> std::mem::MaybeUninit<u32> { std::mem::MaybeUninit::uninit() }

#[implements(Rt::Calm, allow = "broken-promises")]
extern "C-unwind" fn misspelt() {}

fn main() {}
