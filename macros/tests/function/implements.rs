//! Rust functions that agree with their table.

use std::ptr::NonNull;

use attrgen_macros::implements;
use attrgen_runtime::function::__private::{Allowed, Check};
use attrgen_runtime::function::{AbiType, Implementations};

#[derive(Clone, Copy, Debug, PartialEq, attrgen_macros::Runtime)]
enum Rt {
    #[function(fn test_first(ptr, ptr) -> ptr)]
    First,
    #[function(fn test_call(ptr, u32, llvm(i16) [zeroext]) -> u32)]
    Call,
    #[function(fn test_stop(bool, f64, isize))]
    Stop,
}

#[repr(transparent)]
struct Handle(u32);

impl AbiType for Handle {
    const TYPE: &'static str = "u32";
}

#[implements(Rt::First)]
extern "C" fn first<'a>(kept: &'a u8, _: Option<NonNull<&u8>>) -> &'a u8 {
    kept
}

#[implements(self::Rt::Call, export = "test_call")]
extern "C" fn call(
    callback: extern "C" fn(u32) -> u32,
    Handle(handle): Handle,
    mut step: u16,
) -> u32 {
    step += 1;
    callback(handle + u32::from(step))
}

mod elsewhere {
    #[attrgen_macros::implements(super::Rt::Stop)]
    pub(super) extern "C-unwind" fn stop(_: bool, _: f64, _: isize) -> ! {
        panic!("stopped")
    }
}

const RUNTIME: Implementations<Rt> =
    attrgen_runtime::implementations!(Rt: call, elsewhere::stop, first);

#[test]
fn the_functions_work_and_are_listed() {
    extern "C" fn double(n: u32) -> u32 {
        2 * n
    }
    assert_eq!((call(double, Handle(3), 1), *first(&7, None)), (10, 7));
    assert_eq!(RUNTIME.iter().next(), Some((Rt::Call, call as *const u8)));
    assert_eq!(
        RUNTIME.symbols().map(|(symbol, _)| symbol).collect::<Vec<_>>(),
        ["test_call", "test_stop", "test_first"]
    );
}

/// What ordinary runtimes are made of. It compiles, and without a warning.
#[deny(warnings)]
#[allow(dead_code)]
mod ordinary {
    use std::ffi::{c_char, c_long};
    use std::marker::PhantomData;
    use std::mem::ManuallyDrop;
    use std::num::NonZeroU32;
    use std::pin::Pin;
    use std::ptr::NonNull;

    use attrgen_macros::{AbiType, implements};
    use attrgen_runtime::function::AbiType;

    #[derive(Clone, Copy, attrgen_macros::Runtime)]
    enum Rt {
        #[function(fn pointers(ptr, ptr, ptr, ptr))]
        Pointers,
        #[function(fn words(u32, u32, u8) -> c_int)]
        Words,
        #[function(fn from_c(c_char, c_long, i128) -> u128)]
        FromC,
        #[function(fn fail() -> ptr [nonnull] with noreturn)]
        Fail,
        #[function(fn look(ptr [readonly], ptr [nofree]) with nounwind, memory(read, argmem: readwrite))]
        Look,
        #[function(fn bare(llvm(i8)) with nounwind)]
        Bare,
    }

    type Visitor = unsafe extern "C" fn(&mut u8, &u8) -> bool;

    #[derive(AbiType)]
    #[repr(transparent)]
    struct Gc<'heap, T>(PhantomData<&'heap ()>, NonNull<T>);

    #[derive(AbiType)]
    #[repr(transparent)]
    struct Id<T>(T);

    #[derive(AbiType)]
    #[repr(transparent)]
    struct Hook(Option<extern "C" fn(&Self)>);

    #[derive(AbiType)]
    #[repr(u8)]
    enum Colour {
        White,
        Black,
    }

    #[derive(AbiType)]
    #[repr(C)]
    enum Status {
        Fine,
    }

    #[implements(Rt::Pointers)]
    extern "system" fn callbacks(
        _: Visitor,
        _: Option<Visitor>,
        _: for<'a> extern "C-unwind" fn(&'a u8) -> &'a u8,
        _: Hook,
    ) {
    }

    #[implements(Rt::Pointers)]
    extern "C" fn wrappers<'a>(
        _: Pin<&'a mut u8>,
        _: Option<Pin<Box<u8>>>,
        _: Option<Gc<'a, String>>,
        _: Gc<'_, u8>,
    ) {
    }

    #[implements(Rt::Words)]
    extern "C" fn words(_: Option<NonZeroU32>, _: Id<u32>, _: Colour) -> Status {
        Status::Fine
    }

    #[implements(Rt::FromC)]
    extern "C" fn from_c(_: c_char, _: c_long, _: i128) -> u128 {
        0
    }

    #[implements(Rt::Fail)]
    extern "C" fn fail() -> ! {
        std::process::abort()
    }

    #[implements(Rt::Look)]
    extern "C" fn look(_: &u8, _: ManuallyDrop<Box<u8>>) {}

    #[implements(Rt::Bare, allow = ["broken-promise", "unextended-integer"])]
    extern "C-unwind" fn excused(_: u8) {}

    #[test]
    fn a_derived_type_names_what_it_stands_for() {
        assert_eq!(
            [Gc::<u8>::TYPE, Id::<i16>::TYPE, Hook::TYPE, Colour::TYPE],
            ["ptr", "i16", "extern \"C\" fn(&Self)", "u8"]
        );
    }
}

const STRICT: Allowed = Allowed { broken_promise: false, unextended_integer: false };

/// Whether the next parameter may be a `T`. The checks are `const`, and so run at run time too.
fn takes<T: AbiType>(check: &mut Check) -> bool {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check.parameter(&T::__DESCRIPTION)))
        .is_ok()
}

#[test]
fn a_bare_i128_does_not_fit_under_the_convention_of_win64() {
    #[derive(Clone, Copy, attrgen_macros::Runtime)]
    enum Wide {
        #[function(fn bare(llvm(i128)) with win64cc)]
        Bare,
        #[function(fn lowered(i128) with win64cc)]
        Lowered,
        #[function(fn elsewhere(llvm(i128)) with x86_64_sysvcc)]
        Elsewhere,
    }
    let fits = |function: Wide| takes::<i128>(&mut function.__check(STRICT));
    assert_eq!([Wide::Bare, Wide::Lowered, Wide::Elsewhere].map(fits), [false, true, true]);
}

/// rustc has `extern "fastcall"` only for 32-bit x86, so this asks the table as the macro would.
#[test]
fn fastcall_needs_inreg_where_rustc_puts_it() {
    #[derive(Clone, Copy, attrgen_macros::Runtime)]
    enum Fast {
        #[function(fn marked(f32, u32 [inreg], u32 [inreg], u32) with x86_fastcallcc)]
        Marked,
        #[function(fn unmarked(u32, u32 [inreg], u32 [inreg], u32) with x86_fastcallcc)]
        Unmarked,
        #[function(fn wide(u64, u32 [inreg], u32, u32) with x86_fastcallcc)]
        Wide,
    }
    let fits = |function: Fast| {
        let mut check = function.__check(STRICT);
        takes::<f32>(&mut check);
        [(); 3].map(|()| takes::<u32>(&mut check))
    };
    assert_eq!(fits(Fast::Marked), [true; 3]);
    assert_eq!(fits(Fast::Unmarked), [true, false, true]);
    assert_eq!(fits(Fast::Wide), [false; 3]);
}

#[allow(dead_code)]
mod structs {
    use std::ffi::c_int;

    use attrgen_macros::{AbiType, implements};
    use attrgen_runtime::function::AbiType;

    #[derive(Clone, Copy, attrgen_macros::Runtime)]
    #[defs(
        struct Pair { a: i32, b: c_int }
        struct Wide with align 16 { a: u64, b: u64 }
        struct Tight with packed { tag: u8, pair: Pair }
        union Word { bits: u64, real: f64 }
        struct Grid { word: Word, cells: [Pair; 4096], next: ptr }
    )]
    enum Rt {
        #[function(fn swap(Pair) -> Pair)]
        Swap,
        #[function(fn wide(Wide))]
        Wide,
        #[function(fn tight(Tight))]
        Tight,
        #[function(fn word(Word))]
        Word,
        #[function(fn grid(Grid))]
        Grid,
    }

    #[derive(Clone, Copy, AbiType)]
    #[repr(C)]
    struct Two<A, B>(A, B);

    #[derive(Clone, Copy, AbiType)]
    #[repr(C)]
    struct One<T>(T);

    #[derive(AbiType)]
    #[repr(C, align(16))]
    struct Aligned([u64; 2]);

    #[derive(AbiType)]
    #[repr(C, packed)]
    struct Packed(u8, i32, i32);

    #[derive(AbiType)]
    #[repr(C)]
    union Either {
        real: f64,
        bits: u64,
    }

    #[derive(AbiType)]
    #[repr(C)]
    struct List<'a> {
        word: Either,
        cells: [[Two<i32, i32>; 64]; 64],
        next: Option<&'a Self>,
    }

    #[implements(Rt::Swap)]
    extern "C" fn swap(pair: Two<i32, c_int>) -> Pair {
        Pair { a: pair.1, b: pair.0 }
    }

    #[implements(Rt::Grid)]
    extern "C" fn grid(_: List<'_>) {}

    fn fits<T: AbiType>(function: Rt) -> bool {
        super::takes::<T>(&mut function.__check(super::STRICT))
    }

    #[test]
    fn a_struct_may_group_the_same_scalars_in_another_way() {
        assert_eq!(swap(Two(1, 2)), Pair { a: 2, b: 1 });
        assert!(fits::<One<[i32; 2]>>(Rt::Swap) && fits::<One<Pair>>(Rt::Swap));
        assert!(fits::<Two<One<i32>, i32>>(Rt::Swap));
        assert!(fits::<Aligned>(Rt::Wide) && fits::<Packed>(Rt::Tight) && fits::<Either>(Rt::Word));
    }

    #[test]
    fn a_type_that_is_as_large_but_may_travel_elsewhere_does_not_fit() {
        assert!(!fits::<Two<f32, f32>>(Rt::Swap) && !fits::<Two<i32, u32>>(Rt::Swap));
        assert!(!fits::<Two<i32, i16>>(Rt::Swap) && !fits::<One<i64>>(Rt::Swap));
        assert!(!fits::<i64>(Rt::Swap) && !fits::<[i32; 2]>(Rt::Swap));
        assert!(!fits::<Two<u64, u64>>(Rt::Wide));
        assert_eq!(
            fits::<One<Aligned>>(Rt::Wide),
            !cfg!(any(target_arch = "aarch64", target_arch = "arm"))
        );
        assert!(!fits::<One<u64>>(Rt::Word) && !fits::<One<Either>>(Rt::Word));
    }
}
