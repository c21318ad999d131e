//! Shares out independent pieces of an output between two threads.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use attrgen_core::eval::large_stack;

/// What `make` gives for each piece, in the order of the pieces.
pub(super) fn map<T: Sync, U: Send + Sync>(pieces: &[T], make: impl Fn(&T) -> U + Sync) -> Vec<U> {
    let made: Vec<OnceLock<U>> = pieces.iter().map(|_| OnceLock::new()).collect();
    let taken = AtomicUsize::new(0);
    // From the back, where the largest pieces are, so that both threads end together.
    let work = || {
        while let Some(index) = pieces.len().checked_sub(taken.fetch_add(1, Ordering::Relaxed) + 1)
        {
            made[index].get_or_init(|| make(&pieces[index]));
        }
    };
    thread::scope(|scope| {
        // If no thread can be started, this one does it all.
        _ = large_stack().spawn_scoped(scope, work);
        work();
    });
    made.into_iter().filter_map(OnceLock::into_inner).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_order_is_kept() {
        let numbers: Vec<u32> = (0..10_000).collect();
        let spelt: Vec<String> = numbers.iter().map(u32::to_string).collect();
        assert_eq!(super::map(&numbers, u32::to_string), spelt);
    }
}
