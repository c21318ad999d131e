//! The headers that stand in for MLIR's where it is not installed.

/// The text of the header that an `include` of `path` asks for.
pub(crate) fn file(_path: &str) -> Option<&'static str> {
    None
}
