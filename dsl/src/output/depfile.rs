//! The rules by which make and ninja learn what an output depends on.

use std::path::Path;

/// Says that `target` depends on `inputs`. Each input also gets an empty rule, as with `gcc -MP`,
/// because make would otherwise stop for good once that file is deleted.
pub(super) fn rule(target: &Path, inputs: &[&Path]) -> Vec<u8> {
    let inputs: Vec<Vec<u8>> = inputs.iter().map(|input| escaped(input)).collect();
    let mut rule = escaped(target);
    rule.push(b':');
    for input in &inputs {
        rule.push(b' ');
        rule.extend(input);
    }
    rule.push(b'\n');
    for input in &inputs {
        rule.extend(input);
        rule.extend(b":\n");
    }
    rule
}

/// Whether make takes the byte for its own syntax, with no escape that works in all places.
fn is_unspellable(byte: u8) -> bool {
    b";|=%\t\r\n".contains(&byte) || byte == b'\\' && !cfg!(windows)
}

/// An unspellable byte becomes the wildcard `?`, by which make finds the file. Ninja has no
/// wildcards, so it takes the file for missing and runs the command each time.
fn escaped(path: &Path) -> Vec<u8> {
    let bytes = path.as_os_str().as_encoded_bytes();
    let is_pattern = bytes.iter().copied().any(is_unspellable);
    let mut escaped = Vec::new();
    for &byte in bytes {
        match byte {
            b' ' | b'#' => escaped.extend([b'\\', byte]),
            b':' if !cfg!(windows) => escaped.extend(b"\\:"),
            b'$' => escaped.extend(b"$$"),
            b'[' if is_pattern => escaped.push(b'?'),
            _ if is_unspellable(byte) => escaped.push(b'?'),
            _ => escaped.push(byte),
        }
    }
    escaped
}
