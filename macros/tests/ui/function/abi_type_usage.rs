use attrgen_macros::AbiType;

#[derive(AbiType)]
struct AnyLayout(i32, i32);

#[derive(AbiType)]
enum AnyWidth { One, Two }

#[derive(AbiType)]
#[repr(u8)]
enum Tagged { None, Some(u8) }

#[derive(AbiType)]
#[repr(C)]
struct Named { name: String, scores: [u8; 2] }

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(struct Pair { a: i32, b: i32 })]
enum Rt {
    #[function(fn swap(Pair))]
    Swap,
    #[function(fn close(u32))]
    Close,
}

#[derive(AbiType)]
#[repr(C)]
struct Point(f32, f32);

#[attrgen_macros::implements(Rt::Swap)]
extern "C" fn swap(_: Point) {}

#[derive(AbiType)]
#[repr(C)]
struct Handle(u32);

#[attrgen_macros::implements(Rt::Close)]
extern "C" fn close(_: Handle) {}

#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(struct Gain { factor: f32 } struct Lane { cells: [f32; 1] })]
enum Floats {
    #[function(fn mix(Gain, Lane, Gain, Lane))]
    Mix,
}

#[derive(AbiType)]
#[repr(C)]
struct Plain(f32);

#[derive(AbiType)]
#[repr(C)]
struct Listed([f32; 1]);

// s390x passes a `Plain` in a register for floats, and a `Listed` in one for integers.
#[attrgen_macros::implements(Floats::Mix)]
extern "C" fn mix(_: Listed, _: Plain, _: Plain, _: Listed) {}

fn main() {}
