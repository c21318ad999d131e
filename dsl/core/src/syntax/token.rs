//! The kinds of token, each as the character that the grammar sees.

use crate::source::{FileId, Span};

pub(crate) const NAME: u8 = b'n';
pub(crate) const INTEGER: u8 = b'0';
pub(crate) const STRING: u8 = b'"';
pub(crate) const CODE_BLOCK: u8 = b'`';
pub(crate) const BOOLEAN: u8 = b'O';
pub(super) const LABEL: u8 = b'$';
pub(super) const ELLIPSIS: u8 = b'_';
pub(super) const ARROW: u8 = b'^';
/// `*` or `%`, which only LLVM's types use.
pub(super) const SIGIL: u8 = b'%';
/// Text that is no token, and was reported as such.
pub(super) const INVALID: u8 = b'@';

pub(super) const ELSE: u8 = b'E';
/// A name, unless a string follows.
pub(super) const INCLUDE: u8 = b'i';

/// Whether the token is a word that TableGen does not reserve.
pub(crate) fn is_name(kind: u8) -> bool {
    kind.is_ascii_lowercase()
}

pub(super) fn of_word(word: &[u8]) -> u8 {
    match word {
        b"assert" => b'A',
        b"bits" => b'B',
        b"class" => b'C',
        b"def" => b'D',
        b"else" => ELSE,
        b"foreach" => b'F',
        b"field" => b'G',
        b"then" => b'H',
        b"if" => b'I',
        b"int" => b'J',
        b"list" => b'K',
        b"let" => b'L',
        b"defm" => b'M',
        b"in" => b'N',
        b"true" | b"false" => BOOLEAN,
        b"dump" => b'P',
        b"bit" | b"string" | b"code" | b"dag" => b'S',
        b"deftype" => b'T',
        b"multiclass" => b'U',
        b"defvar" => b'V',
        b"defset" => b'W',
        b"attribute" => b'a',
        b"align" | b"cc" => b'b',
        b"conflict" => b'c',
        b"extend" => b'e',
        b"fn" => b'f',
        b"include" => INCLUDE,
        b"cond" => b'k',
        b"llvm" => b'l',
        b"on" => b'o',
        b"profile" => b'p',
        b"runtime" => b'r',
        b"attrs" => b's',
        b"with" => b'w',
        _ => NAME,
    }
}

/// A file with its includes in place, and without comments or disabled regions.
#[derive(Debug, Default)]
pub(crate) struct Tokens {
    /// One ASCII character for each token.
    pub(super) kinds: String,
    pub(super) spans: Vec<Span>,
    /// Included files of X-macros, which were left unread.
    pub(crate) foreign: Vec<FileId>,
    /// An include failed, so any name may be lacking for that reason.
    pub(crate) has_gaps: bool,
}
