//! The `attrgen` binary.

use mimalloc::MiMalloc;

/// A run is short and touches much new memory. This allocator asks for huge pages, which spares
/// most of the page faults.
#[global_allocator]
static ALLOCATOR: MiMalloc = MiMalloc;

/// The allocator's first use would reserve 1 GB of address space, which a capped build may need for
/// its stack. That use comes before `main`, so this must too.
// SAFETY: It only stores a number in the allocator's options, and needs nothing of Rust's runtime.
#[ctor::ctor(unsafe)]
fn reserve_less() {
    const KILOBYTES: std::ffi::c_long = 64 << 10;
    mimalloc::option_set(mimalloc::sys::mi_option_arena_reserve, KILOBYTES);
}

fn main() -> std::process::ExitCode {
    attrgen::__private::main()
}
