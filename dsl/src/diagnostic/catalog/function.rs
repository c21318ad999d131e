//! Mistakes in runtime functions: E0100 to E0199.

codes! {}

lints! {}
