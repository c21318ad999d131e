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

fn main() {}
