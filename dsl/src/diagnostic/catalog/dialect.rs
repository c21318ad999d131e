//! Mistakes in dialects: E0200 to E0299.

codes! {}

lints! {}
