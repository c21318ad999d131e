//! The words that LLVM IR has for attributes and types.

use crate::ir::{
    Access, Captures, DENORMAL_MODES, FLOAT_CLASSES, Keyword, Kind, LlvmType, Location, Type,
    convention,
};

/// The types that are one word.
pub(super) const TYPE_WORDS: [(LlvmType, &str); 12] = [
    (LlvmType::Void, "void"),
    (LlvmType::Half, "half"),
    (LlvmType::BFloat, "bfloat"),
    (LlvmType::Float, "float"),
    (LlvmType::Double, "double"),
    (LlvmType::X86Fp80, "x86_fp80"),
    (LlvmType::Fp128, "fp128"),
    (LlvmType::PpcFp128, "ppc_fp128"),
    (LlvmType::Token, "token"),
    (LlvmType::Label, "label"),
    (LlvmType::Metadata, "metadata"),
    (LlvmType::X86Amx, "x86_amx"),
];

/// The width in a word such as `i32`, whether LLVM takes it or not.
pub(super) fn integer_digits(word: &str) -> Option<&str> {
    let digits = word.strip_prefix('i')?;
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then_some(digits)
}

/// Whether a type starts with this word.
pub(super) fn starts_type(word: &str) -> bool {
    matches!(word, "ptr" | "target")
        || integer_digits(word).is_some()
        || TYPE_WORDS.iter().any(|row| row.1 == word)
}

/// Every word that starts an attribute.
pub fn words() -> impl Iterator<Item = &'static str> {
    words_and_kinds().map(|(word, _)| word)
}

/// Every word that starts an attribute, and the kind of that attribute.
pub fn words_and_kinds() -> impl Iterator<Item = (&'static str, Kind)> {
    use Kind::{DllStorage, Linkage, Private, String, Visibility};

    let is_word =
        |kind: &&Kind| !matches!(kind, Linkage | Visibility | DllStorage | String | Private);
    let kinds = Kind::ALL.iter().filter(is_word).map(|&kind| (kind.name(), kind));
    let keywords = Keyword::ALL.iter().filter(|keyword| keyword.stands_alone());
    let conventions = convention::ALL.iter().filter_map(|row| row.1.split('(').next());
    kinds
        .chain(keywords.map(|keyword| (keyword.word(), keyword.kind())))
        .chain(conventions.map(|word| (word, Kind::Convention)))
}

/// Whether a word has a meaning of its own in the arguments of this kind, or else in a type. The
/// `x` of an array has one only after a length, so it does not count.
pub fn is_reserved(word: &str, within: Option<Kind>) -> bool {
    fn is_in<T>(table: &[(T, &str)], word: &str) -> bool {
        table.iter().any(|row| row.1 == word)
    }
    match within {
        Some(Kind::Memory) => {
            is_in(&Access::ALL, word) || is_in(&Location::NAMED, word) || word == "target_mem"
        }
        Some(Kind::Captures) => {
            is_in(&Captures::COMPONENTS, word) || matches!(word, "none" | "ret")
        }
        Some(Kind::NoFpClass) => is_in(&FLOAT_CLASSES, word),
        Some(Kind::DenormalFpEnv) => is_in(&DENORMAL_MODES, word) || word == "float",
        Some(kind @ (Kind::UwTable | Kind::ThreadLocal)) => {
            word == "async" || Keyword::ALL.iter().any(|it| (it.kind(), it.word()) == (kind, word))
        }
        _ => {
            starts_type(word)
                || matches!(word, "addrspace" | "align_of" | "size_of" | "vscale")
                || Type::named(word).is_some_and(|ty| ty.follows_target())
        }
    }
}
