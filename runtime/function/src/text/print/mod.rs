//! Prints attributes, types and declarations as LLVM IR and definitions spell them.

mod attribute;
mod declaration;
mod types;

use core::fmt::{self, Write};

fn join<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    separator: &str,
    items: impl IntoIterator<Item = T>,
) -> fmt::Result {
    items.into_iter().enumerate().try_for_each(|(index, item)| {
        f.write_str(if index == 0 { "" } else { separator })?;
        item.fmt(f)
    })
}

/// Prints a string literal of LLVM IR.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for byte in self.0.bytes() {
            match byte {
                b'\\' => f.write_str("\\\\")?,
                b' '..=b'~' if byte != b'"' => f.write_char(char::from(byte))?,
                _ => write!(f, "\\{byte:02X}")?,
            }
        }
        f.write_char('"')
    }
}

/// A global's name, quoted if need be.
pub struct Symbol<'a>(pub &'a str);

impl fmt::Display for Symbol<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain =
            self.0.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte))
                && self.0.starts_with(|first: char| !first.is_ascii_digit());
        if is_plain { f.write_str(self.0) } else { Quoted(self.0).fmt(f) }
    }
}
