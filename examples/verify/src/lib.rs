//! A small runtime of lists. `tests/verify.rs` holds it against `runtime.def`.

#![allow(unsafe_code, reason = "compiled code calls these functions by their symbols")]

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Default)]
pub struct List {
    items: Vec<u64>,
    sum: Option<u64>,
}

static COLLECTIONS: AtomicU64 = AtomicU64::new(0);

/// It stands in for a collector. `verify` finds it even where it is inlined.
fn collect() {
    COLLECTIONS.fetch_add(1, Relaxed);
}

#[unsafe(no_mangle)]
pub extern "C" fn rt_list_new() -> Box<List> {
    collect();
    Box::default()
}

#[unsafe(no_mangle)]
pub extern "C" fn rt_list_push(list: &mut List, item: u64) {
    if list.items.len() == list.items.capacity() {
        collect();
    }
    list.items.push(item);
    list.sum = None;
}

#[unsafe(no_mangle)]
pub extern "C" fn rt_list_len(list: &List) -> usize {
    list.items.len()
}

#[unsafe(no_mangle)]
pub extern "C" fn rt_list_sum(list: &mut List) -> u64 {
    let sum = || list.items.iter().fold(0, |sum: u64, item| sum.wrapping_add(*item));
    *list.sum.get_or_insert_with(sum)
}

#[unsafe(no_mangle)]
pub extern "C" fn rt_collections() -> u64 {
    COLLECTIONS.load(Relaxed)
}
