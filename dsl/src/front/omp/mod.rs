//! Reads LLVM's `OMPKinds.def`, a file of X-macros.

/// Whether a line of the text starts a row of the table.
pub(crate) fn recognises(text: &str) -> bool {
    const ROWS: [&str; 3] = ["RTL(", "RTL_ATTRS(", "ATTRS_SET("];
    text.contains("__OMP_")
        && text
            .lines()
            .filter_map(|line| line.trim_start().strip_prefix("__OMP_"))
            .any(|rest| ROWS.iter().any(|row| rest.starts_with(row)))
}
