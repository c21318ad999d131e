//! The stacks that the compiler runs on, and how deeply the evaluator may recurse on each.

use std::{io, panic, thread};

/// A stack costs memory only where it is touched, but address space for all of its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stack {
    /// Large enough for every pass at its limits, except for a deep recursion in the evaluator.
    Ordinary,
    /// Holds the deepest recursion that the evaluator allows.
    Deep,
}

impl Stack {
    /// Unoptimised, a level takes about 3.5 KB, so these fill at most a third of the stack.
    pub(super) const fn levels(self) -> u32 {
        match self {
            Self::Ordinary => 2_000,
            Self::Deep => 50_000,
        }
    }

    const fn bytes(self) -> usize {
        match self {
            Self::Ordinary => 64 << 20,
            Self::Deep => 512 << 20,
        }
    }

    /// Runs `work` on a new stack of this size, and waits for it.
    pub fn run<T: Send>(self, work: impl FnOnce() -> T + Send) -> io::Result<T> {
        thread::scope(|scope| {
            let thread =
                thread::Builder::new().stack_size(self.bytes()).spawn_scoped(scope, work)?;
            Ok(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
        })
    }
}
