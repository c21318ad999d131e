//! The attrgen macros.
