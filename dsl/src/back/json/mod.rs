//! The tables as JSON.
