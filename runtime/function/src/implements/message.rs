//! The text of a compile error, put together in `const`.

/// A message longer than this loses the parts that do not fit.
const MOST_BYTES: usize = 1024;

/// One is made only once a mistake is known, since each byte of it is slow to evaluate.
pub(super) struct Message {
    bytes: [u8; MOST_BYTES],
    length: usize,
}

impl Message {
    pub(super) const fn new(parts: &[&str]) -> Self {
        Self { bytes: [0; MOST_BYTES], length: 0 }.then(parts)
    }

    pub(super) const fn then(mut self, mut parts: &[&str]) -> Self {
        while let [part, rest @ ..] = parts {
            let (_, free) = self.bytes.split_at_mut(self.length);
            if let Some((place, _)) = free.split_at_mut_checked(part.len()) {
                place.copy_from_slice(part.as_bytes());
                self.length += part.len();
            }
            parts = rest;
        }
        self
    }

    pub(super) const fn number(self, number: usize) -> Self {
        let start = if number >= 10 { self.number(number / 10) } else { self };
        start.then(&["0123456789".split_at(number % 10).1.split_at(1).0])
    }

    /// Ends the message with some more parts, and stops the build with it.
    #[track_caller]
    pub(super) const fn fail(self, parts: &[&str]) -> ! {
        let whole = self.then(parts);
        match core::str::from_utf8(whole.bytes.split_at(whole.length).0) {
            Ok(text) => panic!("{}", text),
            Err(_) => unreachable!(),
        }
    }
}
