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
    max_align_t nullptr_t ptrdiff_t size_t unreachable wint_t _BitInt _Float16 _Float32 _Float64 \
    _Float128 _Imaginary _Pragma __asm __attribute __const __cplusplus __inline __int128 __linux \
    __restrict __thread __typeof __unix __volatile __x86_64 \
    va_arg va_copy va_end va_start __rdtsc __va_start";
/// What the names of the compilers' own functions and of this header's macros start with.
const RESERVED_STARTS: [&str; 7] =
    ["_mm_", "__atomic_", "__builtin_", "__c11_atomic_", "__has_", "__sync_", "ATTRGEN_"];
/// What the macros of `stdint.h` start and end with.
const LIMITED: [&str; 7] = ["INT", "PTRDIFF_", "SIG_ATOMIC_", "SIZE_", "UINT", "WCHAR_", "WINT_"];
const LIMITS: [&str; 4] = ["_C", "_MAX", "_MIN", "_WIDTH"];

pub(super) fn identifier(name: &str) -> String {
    let word = names::word(name);
    if is_reserved(&word) { word + "_" } else { word }
}

fn is_reserved(word: &str) -> bool {
    let starts = |all: &[&str]| all.iter().any(|start| word.starts_with(start));
    // Compilers and C libraries name their macros `__linux__` or `_LP64`.
    let is_macro = (word.starts_with("__") && word.ends_with("__"))
        || (word.starts_with('_')
            && word.contains(char::is_uppercase)
            && !word.contains(char::is_lowercase));
    is_macro
        || starts(&RESERVED_STARTS)
        || (starts(&["int", "uint", "__int", "__uint"]) && word.ends_with("_t"))
        || (starts(&LIMITED) && LIMITS.iter().any(|end| word.ends_with(end)))
        || RESERVED.split(' ').any(|reserved| reserved == word)
}

/// The name, with as many underscores as keep it apart from those that are taken.
pub(super) fn unique(mut name: String, taken: &mut BTreeSet<String>) -> String {
    while !taken.insert(name.clone()) {
        name.push('_');
    }
    name
}

pub(super) fn string(text: &str) -> String {
    // clang takes no escape by number in an attribute, so what is no ASCII stands as it is.
    let escape = |each: char| match each {
        '"' | '\\' | '?' => format!("\\{each}"),
        _ if each.is_ascii_control() => format!("\\{:03o}", u32::from(each)),
        _ => each.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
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
