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

fn escaped(path: &Path) -> Vec<u8> {
    let mut escaped = Vec::new();
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b' ' | b'#' => escaped.push(b'\\'),
            b':' if !cfg!(windows) => escaped.push(b'\\'),
            b'$' => escaped.push(b'$'),
            _ => {}
        }
        escaped.push(byte);
    }
    escaped
}
