//! The kinds of token, each as the character that the grammar sees.

pub(super) const NAME: u8 = b'n';
pub(super) const INTEGER: u8 = b'0';
pub(super) const STRING: u8 = b'"';
pub(super) const CODE_BLOCK: u8 = b'`';
pub(super) const BOOLEAN: u8 = b'O';
pub(super) const LABEL: u8 = b'$';
pub(super) const ELLIPSIS: u8 = b'_';
pub(super) const ARROW: u8 = b'^';
/// `*` or `%`, which only LLVM's types use.
pub(super) const SIGIL: u8 = b'%';
/// Text that is no token, and was reported as such.
pub(super) const INVALID: u8 = b'@';

pub(super) const CLASS: u8 = b'C';
pub(super) const DEF: u8 = b'D';
pub(super) const ELSE: u8 = b'E';
pub(super) const FOREACH: u8 = b'F';
pub(super) const IN: u8 = b'N';
pub(super) const LET: u8 = b'L';
/// A name, unless a string follows.
pub(super) const INCLUDE: u8 = b'i';
/// The name of an included file that has a tree of its own.
pub(super) const INCLUDED: u8 = b'/';
pub(super) const STRUCT: u8 = b'u';

/// Whether the token is a word that TableGen does not reserve.
pub(super) fn is_name(kind: u8) -> bool {
    kind.is_ascii_lowercase()
}

/// Whether the token can only go on with a statement that has begun, as `else` and `,` do.
pub(super) fn continues_statement(kind: u8) -> bool {
    let joining_words = [b"else".as_slice(), b"then", b"in", b"on", b"when", b"reaches"];
    !kind.is_ascii_alphabetic() && kind != INCLUDED || joining_words.map(of_word).contains(&kind)
}

pub(super) fn of_word(word: &[u8]) -> u8 {
    match word {
        b"assert" => b'A',
        b"bits" => b'B',
        b"class" => CLASS,
        b"def" => DEF,
        b"else" => ELSE,
        b"foreach" => FOREACH,
        b"field" => b'G',
        b"then" => b'H',
        b"if" => b'I',
        b"int" => b'J',
        b"list" => b'K',
        b"let" => LET,
        b"defm" => b'M',
        b"in" => IN,
        b"true" | b"false" => BOOLEAN,
        b"dump" => b'P',
        b"string" => b'Q',
        b"bit" | b"code" | b"dag" => b'S',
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
        b"type" => b't',
        b"struct" | b"union" => STRUCT,
        b"static" => b'g',
        b"switch" => b'h',
        b"append" | b"prepend" => b'm',
        b"private" => b'v',
        b"when" => b'x',
        b"without" => b'y',
        b"with" => b'w',
        b"extern" => b'd',
        b"trust" => b'j',
        b"reaches" => b'q',
        b"complex" => b'z',
        _ => NAME,
    }
}
