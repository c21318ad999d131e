//! Keeps text from the input as text in C and C++.

use std::collections::BTreeSet;

use attrgen_rust::names;

/// The keywords of both languages, and macros and types that a compiler or the header defines.
const RESERVED: &str = "\
    alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t \
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr \
    constinit continue decltype default delete do double dynamic_cast else enum explicit export \
    extern false float for friend goto if inline int long mutable namespace new noexcept not \
    not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires \
    restrict return short signed sizeof static static_assert static_cast struct switch template \
    this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned \
    using virtual void volatile wchar_t while xor xor_eq _Alignas _Alignof _Atomic _Bool _Complex \
    _Generic _Noreturn _Static_assert _Thread_local NULL errno i386 linux main offsetof std unix \
    int8_t int16_t int32_t int64_t intptr_t size_t uint8_t uint16_t uint32_t uint64_t";

pub(super) fn identifier(name: &str) -> String {
    let word = names::word(name);
    if RESERVED.split(' ').any(|reserved| reserved == word) { word + "_" } else { word }
}

/// The name, with as many underscores as keep it apart from those that are taken.
pub(super) fn unique(mut name: String, taken: &mut BTreeSet<String>) -> String {
    while !taken.insert(name.clone()) {
        name.push('_');
    }
    name
}

pub(super) fn string(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

/// A block comment that nothing in the text can end, or make a compiler warn about.
pub(super) fn comment(text: &str) -> String {
    let is_hidden = |each: char| {
        each.is_control() && each != '\n'
            || matches!(each, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    let text = text
        .replace(is_hidden, " ")
        .replace("*/", "* /")
        .replace("/*", "/ *")
        .replace("??/", "?? /");
    let lines: Vec<String> = text
        .lines()
        .map(str::trim_end)
        // A backslash at the end would join the next line to this one.
        .map(|line| if line.ends_with('\\') { format!(" {line} .") } else { format!(" {line}") })
        .collect();
    match &lines[..] {
        [] => String::new(),
        [line] => format!("/*{line} */\n"),
        _ => format!(
            "/*\n{} */\n",
            lines.iter().map(|line| format!(" *{}\n", line.trim_end())).collect::<String>()
        ),
    }
}
