//! LLVM attributes, types and declarations at run time. What is printed must parse to the same.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use attrgen_runtime::function::{Attribute, Declaration, LlvmType};

fn round_trip<T: FromStr<Err: Debug> + Display>(text: &str) -> Option<T> {
    let value: T = text.parse().ok()?;
    let printed = value.to_string();
    let again = printed.parse::<T>().unwrap_or_else(|error| panic!("{printed}: {error:?}"));
    assert_eq!(again.to_string(), printed);
    Some(value)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    round_trip::<Attribute>(text);
    round_trip::<LlvmType>(text);
    let mut declarations = text.lines().filter_map(round_trip::<Declaration>);
    if let (Some(mut first), Some(second)) = (declarations.next(), declarations.next()) {
        let before = first.to_string();
        if first.append(&second).is_err() {
            assert_eq!(first.to_string(), before, "appending is all or nothing");
        }
    }
});
