//! What a handle points to. A large value remembers what was found out about it, so that hashing
//! and comparing go through it once, however often it is shared.

use alloc::boxed::Box;
use alloc::sync::Arc;
use core::hash::{Hash, Hasher};
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::definition::Erased;
use super::visit::{Size, Visitor};

pub(crate) struct Node<T: Erased + ?Sized = dyn Erased> {
    pub(super) size: Size,
    /// Only a large value caches its hash and its fingerprint. For a small one, computing them
    /// again is cheaper.
    memo: Option<Box<Memo>>,
    pub(crate) value: T,
}

struct Memo {
    digest: Cached,
    /// The two halves of the fingerprint of its text.
    fingerprint: [Cached; 2],
    /// Values of the same class have been found equal.
    class: AtomicUsize,
}

/// The class of all values that were made after the numbers ran out. It proves nothing.
const NO_CLASS: usize = usize::MAX;

impl Memo {
    #[cold]
    fn new() -> Box<Self> {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        let class = NEXT.fetch_update(Relaxed, Relaxed, |next| next.checked_add(1));
        let class = AtomicUsize::new(class.unwrap_or(NO_CLASS));
        Box::new(Self { digest: Cached::default(), fingerprint: Default::default(), class })
    }
}

/// A cached number, where 0 means "not computed yet". Threads that race may each compute it.
#[derive(Default)]
struct Cached(AtomicUsize);

impl Cached {
    fn get(&self) -> Option<usize> {
        Some(self.0.load(Acquire)).filter(|value| *value != 0)
    }

    fn set(&self, value: usize) -> usize {
        self.0.store(value, Release);
        value
    }
}

impl<T: Erased> Node<T> {
    #[inline]
    pub(crate) fn share(mut value: T) -> Arc<Node> {
        let size = Visitor::measure(&mut value);
        Arc::new(Self { size, memo: size.is_large().then(Memo::new), value })
    }
}

impl Node {
    pub(crate) fn is_large(&self) -> bool {
        self.memo.is_some()
    }

    pub(crate) fn digest(&self) -> usize {
        match self.memo.as_deref() {
            Some(Memo { digest: cached, .. }) => {
                cached.get().unwrap_or_else(|| cached.set(digest(&self.value)))
            }
            None => digest(&self.value),
        }
    }

    /// Calls `compute`, and caches its result if the value is large. The second number must not be
    /// 0.
    pub(super) fn fingerprint(&self, compute: impl FnOnce() -> [usize; 2]) -> [usize; 2] {
        let Some(Memo { fingerprint: [first, second], .. }) = self.memo.as_deref() else {
            return compute();
        };
        if let Some(second) = second.get() {
            return [first.get().unwrap_or(0), second];
        }
        let computed = compute();
        [first.set(computed[0]), second.set(computed[1])]
    }

    #[inline]
    pub(crate) fn equals(&self, other: &Self) -> bool {
        match (&self.memo, &other.memo) {
            _ if core::ptr::addr_eq(self, other) => true,
            (Some(own), Some(others)) => {
                let classes = [&own.class, &others.class];
                let [first, second] = classes.map(|class| class.load(Relaxed));
                let is_equal =
                    first == second && first != NO_CLASS || self.value.equals(&other.value);
                if is_equal {
                    classes
                        .iter()
                        .for_each(|class| _ = class.fetch_min(first.min(second), Relaxed));
                }
                is_equal
            }
            _ => self.value.equals(&other.value),
        }
    }
}

impl<T: Erased + ?Sized> Drop for Node<T> {
    #[inline]
    fn drop(&mut self) {
        if self.size.is_tall() {
            Visitor::dismantle(&mut |visitor| self.value.visit_erased(visitor));
        }
    }
}

/// The hash of a value, which does not depend on the hasher of any table.
pub(crate) fn digest(value: &dyn Erased) -> usize {
    let mut hasher = Fnv(0xCBF2_9CE4_8422_2325);
    value.info().mnemonic().hash(&mut hasher);
    value.hash_into(&mut hasher);
    (hasher.0 ^ hasher.0 >> 32) as usize
}

/// The FNV hash. This crate has no `std`, and `core` offers no hasher.
struct Fnv(u64);

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
