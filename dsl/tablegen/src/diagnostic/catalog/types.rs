//! Mistakes in structs, unions and aliases, and in passing them: E0180 to E0199.

codes! {
    NO_RULE = "E0180": "The target lacks a type, or attrgen has no rule for passing it there.

    fn step(Pair) with ghccc;

A struct, a union, `i128`, `u128` and `c_longdouble` travel as the target's C ABI says. For other
targets and calling conventions attrgen does not guess. Pass the value behind a `ptr`, or write the
lowered types yourself with `llvm(…)`.";
    TYPE_CYCLE = "E0181": "A struct, a union or an alias contains itself, directly or through others.

    struct Chain { value: i32, next: Chain }

It would have no end. Hold the next one behind a `ptr`.";
    INVALID_LAYOUT = "E0182": "A struct or a union cannot be laid out.

    struct Odd with align 3 { a: i32 }

After `with` may stand `packed`, and `align N` with a power of two. There is at least one field, an
array has at least one element, and the whole is smaller than 2 GiB, so that it fits every target.";
}

lints! {
    LLVM_AGGREGATE = "llvm-aggregate", Deny: "A function with the C convention takes or returns a
struct or an array of LLVM's, and the target passes a C struct of those fields in another way.

    fn blend(colour: llvm({ i8, i8, i8, i8 }));

LLVM gives each field a register of its own, so a body in C or Rust reads other values. Declare a
`struct`, which is passed as C passes it on each target:

    struct Colour { r: u8, g: u8, b: u8, a: u8 }
    fn blend(colour: Colour);

Allow the lint if the body is LLVM IR too, or if the types are already those of one target's ABI.";
    LOSSY_UNION = "lossy-union", Deny: "On this target, clang passes only some of a union's bytes.

    struct Tagged { scale: f32, value: f64 }
    union Either { tagged: Tagged, real: f64 }

clang picks the types of the registers from one field, here `tagged`, so on x86-64 half of `real`
is left behind. A body from GCC or rustc reads garbage. Put a field without padding first,
such as `[f64; 2]`, or pass the union behind a `ptr`.";
}
