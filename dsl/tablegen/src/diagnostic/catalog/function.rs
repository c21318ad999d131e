//! Mistakes in runtime functions: E0100 to E0179.

codes! {
    CONFLICT = "E0100": "Two attributes cannot both hold.

LLVM's verifier refuses the pair, or a `conflict` rule of the project forbids it:

    fn poll() with noinline, alwaysinline;

Sets and `extend` append and never overwrite, so remove one side, or put the two under conditions
that exclude each other. Every target and every combination of profiles is checked, not only the
one in use.";
    TWO_VALUES = "E0101": "One slot has two values of one attribute, and neither implies the other.

    fn copy(p: ptr [byval(i32), byval(i64)]);

`memory` and `captures` intersect, `nofpclass` and `initializes` unite, and `align` and
`dereferenceable` take the maximum. All other kinds must agree, and so must `align` beside `byval`.";
    MISPLACED = "E0102": "An attribute stands on the wrong sort of slot.

    fn f(p: ptr [nounwind]);

A function's attributes stand after `with`; those of a parameter or the result, in brackets after
its type. A project's own attribute may stand where its `on` says.";
    WRONG_OPERAND = "E0103": "An attribute does not suit the type that it stands on.

    fn f(n: u64 [nonnull]);

`range` names its integer's width, so on `usize` it is written `range(usize 0, 8)`.";
    INVALID_VALUE = "E0104": "An attribute's value is missing, malformed or out of range.

    fn f(p: ptr [align 3]);

Values are spelled as in LLVM IR.";
    UNMET_NEED = "E0105": "An attribute needs something that the rest of the declaration lacks.

    fn f() with optnone;

`optnone` needs `noinline`, `sret` a function without a result, `allocsize` an integer parameter,
`fastcc` a fixed number of arguments, and so on.";
    INVALID_TYPE = "E0106": "A type is unknown, or cannot stand in a signature.

The types are `bool`, `i8` to `i128`, `u8` to `u128`, `isize`, `usize`, `f16` to `f64`, `ptr`,
`c_char`, `c_int`, `c_uint`, `c_long`, `c_ulong`, `c_longdouble`, `complex(FLOAT)`, a callback such as
`fn(ptr) -> bool`, the name of a `type`, `struct` or `union`, and `llvm(TYPE)` for any first-class
type of LLVM. An array stands only in a field, and `llvm(TYPE)` never does. A function without a
result has no `->`.";
    UNKNOWN_NAME = "E0107": "No attribute, set, profile, function, parameter or target has this name.

A name may be used before its statement, and may come from an included file.";
    DUPLICATE = "E0108": "A name or a symbol is declared twice.

One symbol has one declaration, even across runtimes; use `extend` to add to it. Names also clash
when Rust would spell them alike, as with `exit` and `_exit`. Rename one and keep its symbol:

    fn exit_at_once = \"_exit\"(status: i32);

Rows may share a name or a symbol if each has a `when`, and no two of those can hold together.";
    SET_CYCLE = "E0109": "A set contains itself, directly or through other sets.";
    WRONG_EXTENSION = "E0110": "`signext` or `zeroext` contradicts the type.

    fn f(n: u32 [signext]);

Extension follows from the type and the target, as clang gives it. Change the type, or write
`llvm(i32)` to choose for every target yourself.";
    UNSUPPORTED = "E0111": "The chosen LLVM version cannot express an attribute.

A promise that an older LLVM lacks is weakened or left out. An attribute that changes the ABI or
the generated code is never dropped, so it is an error there.";
    MISMATCH = "E0112": "A module passes a function's values in another way than the table does.

A declaration, a definition or a call has other types or another calling convention, or differs in
`byval`, `sret`, `inreg` or their kin. Or one side relies on an extension that the other does not
make. A declaration may gain those, but `apply` changes no call and no definition. Mend the side that
is wrong.";
    ROW_TOO_LONG = "E0113": "An `__OMP_RTL_ATTRS` row has more parameter sets than its function has
parameters.

LLVM's verifier would refuse each module that declares the function. A shorter row is fine.";
    INVALID_SYMBOL = "E0114": "A symbol is empty or holds a NUL character.";
    OTHER_TARGET = "E0115": "A module is for another target or another LLVM than the run.

Extensions and the passing of structs differ between targets, and some differ between versions. Leave
`--target` out, so that the module's triple counts, and give `--llvm` the version that will compile it.";
    INTRINSIC = "E0130": "A row is named like an intrinsic, and LLVM has none of that name and those types.

    fn root = \"llvm.sqrt.f64\"(f32) -> f32;

Write the name without suffixes, as `llvm.sqrt`: attrgen adds those that go with the types. A row must
fit on every target, so `usize` may only stand where the intrinsic takes any integer.";
}

lints! {
    MEMORY_CLASH = "memory-clash", Deny: "Two promises about a function's memory combine into a third
that no one wrote.

    fn f() with memory(read), memory(write);

LLVM would take this for `memory(none)` and remove calls. Two of `readnone`, `readonly` and
`writeonly` on a function count as well. If you mean the intersection, write it.";
    NEVER_RETURNS = "never-returns", Deny: "A `noreturn` function also promises something about its
return, such as `willreturn`, `speculatable` or `returned`.

The optimiser may then take each call of it for unreachable.";
    OPPOSITE_HINTS = "opposite-hints", Warn: "Two attributes ask for opposite things, such as `hot`
and `cold`, `noinline` and `inlinehint`, or `noext` and `signext`.";
    FORBIDDEN_ACCESS = "forbidden-access", Deny: "One attribute says that memory is accessed in a
way that another rules out.

    fn convert(out: ptr [writeonly]) with memory(read);

The optimiser believes the one that rules it out, and callers read stale values.";
    RETURNED_POINTER = "returned-pointer", Deny: "A `returned` pointer is also said not to be
captured, or the result to be a new pointer.

The optimiser then takes the result and the argument for unrelated, and reorders accesses through the two.";
    IMPOSSIBLE_VALUE = "impossible-value", Deny: "No value satisfies all the attributes of a
parameter or a result, so each call has undefined behaviour or gives poison.";
    ALLOCATOR = "allocator", Deny: "The attributes of an allocator do not fit together or do not fit
its signature.

    fn release(p: ptr [allocptr]) with allockind(\"free\"), nofree;

The optimiser may then fold two allocations into one, or read a block after it was freed.";
    REDUNDANT_EXTENSION = "redundant-extension", Warn: "`signext` or `zeroext` stands on a type that
carries its sign already.

It changes nothing: the target decides whether the type is extended.";
    MISSING_EXTENSION = "missing-extension", Warn: "An integer of 32 bits or fewer in an OpenMP table
has neither `SExt` nor `ZExt`.

On s390x, 64-bit PowerPC, RISC-V and others the callee relies on the upper bits, so it reads
garbage there and nowhere else. Where the sign decides the extension, the row has no declaration:
`declaration` fails, and `--emit llvm` leaves it out. Give it its sign in an `extend`:

    extend rt_teams(1: [signext]);

Allowing the lint gives what LLVM's OpenMP builder does, which is no extension.";
    SHADOWED_ATTRIBUTE = "shadowed-attribute", Warn: "A project's own attribute or set is named like
an attribute of LLVM.

The project's wins, so that a new LLVM breaks no file. LLVM's cannot be written until it is renamed.";
    UNREAD_POINTER = "unread-pointer", Deny: "A function under `memory(none)` has a parameter that
says it is read through: `readonly` or `byval`.

    fn length(text: ptr [readonly]) -> usize with Pure;

LLVM drops the stores that fill the memory, and folds two calls with one pointer into one. Write
`memory(argmem: read)`, or `readnone` on a pointer that is only an address.";
    ARGMEM_WITHOUT_POINTER = "argmem-without-pointer", Deny: "A function may access only `argmem`, and
takes no pointer.

    fn length(word: u64) -> i64 with memory(argmem: read);

An address in an integer does not count, so LLVM takes the function to access nothing, and merges two
calls across a store. Take a `ptr`, or write `memory(read)`.";
    NO_EFFECT = "no-effect", Deny: "A function has no result, writes nothing, returns and does not
unwind, so LLVM deletes each call of it.

    fn barrier() with nounwind, willreturn, memory(none);

An effect on state that the program cannot see is `memory(inaccessiblemem: readwrite)`.";
    MISSING_RETURNS_TWICE = "missing-returns-twice", Deny: "`setjmp`, `sigsetjmp`, `vfork`,
`getcontext` or one of their kin lacks `returns_twice`.

    fn setjmp(buffer: ptr) -> i32;

clang adds the attribute by the name, and LLVM does not. Without it, the caller may be inlined, and
its stack slots reused before the second return.";
    UNCHECKED_INTRINSIC = "unchecked-intrinsic", Warn: "A row is named like an intrinsic, and LLVM's table of
those is not included.

    include \"llvm/IR/Intrinsics.td\"

With that line, attrgen checks the row's types, and adds LLVM's suffixes and attributes. Without it, a
mistake shows only when LLVM verifies a module.";
    DEAD_CONFLICT = "dead-conflict", Deny: "The two sides of a `conflict` rule can never stand on one
slot, so the rule forbids nothing.

    attribute holds_pointers on param;
    conflict holds_pointers, memory(argmem: readwrite);

A rule holds on one slot at a time. Declare a second attribute `on fn` to forbid something there.";
    DEAD_WHEN = "dead-when", Warn: "A row's `when` holds on no target and under no profiles.

    fn fork() when target_os = \"linux\" && target_os = \"macos\";

A target has one value for each key but `target_family`, so `||` may be what is meant.";
    DEAD_WITHOUT = "dead-without", Deny: "An `extend` takes away an attribute that the row never has.

    extend rt_clock without memory;

If the included table no longer has the attribute, delete the line. `without` cannot remove what an
`extend` adds in the same file or in one that includes it, nor what `Intrinsics.td` gives an intrinsic.";
    LEFT_OUT = "left-out", Warn: "The input has a part that the table lacks.

A table holds declarations of functions and variables. So `import` leaves a module's definitions,
aliases and metadata behind, and a comment at the top of the output names each.

The runtime `Intrinsics` lacks each row of `Intrinsics.td` whose types are encoded in a way that this
version of attrgen does not know.";
    BOUND_ROW = "bound-row", Warn: "An imported row is only for its module's target.

`import --definitions` gives a row its source's types only if they lower to those of the definition,
and mean the same on every target. Any other row gets a `when`, so it is absent on other targets and
never wrong there. Give it types by hand, and remove the `when`.";
    HIDDEN_METHOD = "hidden-method", Warn: "A project's own attribute is named like a method of the
trait `Runtime`.

    attribute is_pure on fn;

Its accessor wins, so `function.is_pure(profiles)` no longer asks what LLVM would conclude.";
    BROKEN_PROMISE = "broken-promise", Deny: "The signature of a function under `#[implements]` says
that it may do what its table rules out.

That is `extern \"C-unwind\"` under `nounwind`, `-> !` under `willreturn`, `&mut` under `readonly`,
`Box` under `nofree`, or a result that may be `None`, uninitialised or too small under `nonnull`,
`noundef` or `dereferenceable`. The optimiser believes the table.";
    UNEXTENDED_INTEGER = "unextended-integer", Deny: "A function under `#[implements]` takes a narrow
integer that its table does not extend.

    fn widen(llvm(i8)) -> u32;

rustc relies on the caller to extend a `u8`, and reads garbage if it has not. Write the type as `u8`,
or give it `zeroext`.";
}
