//! What `attrgen verify` finds in a compiled runtime: E0300 to E0319.

codes! {
    UNLINKABLE = "E0300": "The modules that `verify` was given are not one program.

Two of them define the same symbol, they are for different targets, or one uses a global that it
does not declare. Give the modules that are linked into the runtime, each of them once.";
    WRONG_BODY = "E0301": "A body takes or returns its values in another way than its row says.

    fn rt_half(i64) -> f64;      // in the table
    double rt_half(double);      // in the runtime

Compiled code would put the argument in one register, and the body would read another. Types that
are only spelled differently, such as rustc's `{ i64, i64 }` for `ptr, i64`, are no mistake.";
}

lints! {
    FALSE_PROMISE = "false-promise", Deny: "A function's body does what its row promises not to.

    fn rt_length(text: ptr [readonly]) -> usize;

    size_t rt_length(Text *text) { return text->length = strlen(text->bytes); }

LLVM optimises each caller on the strength of the promise, and so miscompiles it. Weaken the promise
or change the body. `verify` does not work out which branches a program takes, so allow the lint on
the row if the path that it shows can never run. If a callee's effects cannot be seen from outside,
as those of lazy initialisation cannot, `trust` that callee.";
    MISSING_BODY = "missing-body", Deny: "None of the modules defines a row's function.

A call of it would fail to link, and its promises cannot be held against anything. Give `verify` the
module that has the body. If another library has it, say so in the table:

    extern fn malloc(usize) -> ptr [noalias];";
    UNPROVED_PROMISE = "unproved-promise", Allow: "`verify` can neither prove a promise nor break it.

The body calls through a pointer, runs assembly or calls a function that no module defines, or the
promise is one that `verify` has no rule for. With `--deny unproved-promise` each of these is an
error that shows what blocks the proof, and can be allowed on its row.";
    UNMATCHED_NAME = "unmatched-name", Warn: "No function has the name that stands after `trust` or `reaches`.

    attribute may_gc on fn reaches \"gc_colect\";

No body reaches a function that does not exist, so a misspelt name hides each row that lacks the
attribute. Write a symbol, or a path such as `heap::collect` for a function of Rust or C++.";
}
