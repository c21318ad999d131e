//! What the targets share.

use std::path::PathBuf;

/// Writes the input to a file of this process, since the compiler reads and decodes files itself.
pub fn file(extension: &str, bytes: &[u8]) -> PathBuf {
    let name = format!("attrgen-fuzz-{}.{extension}", std::process::id());
    let path = std::env::temp_dir().join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

/// Runs `gen` on the input, whose length picks the options.
pub fn generate(extension: &str, bytes: &[u8]) {
    let path = file(extension, bytes);
    attrgen::__private::fuzzing::generate(&path, bytes.len()).unwrap();
    std::fs::remove_file(path).unwrap();
}
