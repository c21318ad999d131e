//! Tells whether the text after `rust:`, or in an option, is a Rust type or a Rust expression.
//!
//! In a macro, the real lexer works only on rustc's own thread, and front ends run on another. So
//! this reads the text itself, and leaves to rustc what it cannot judge by the shape.

use attrgen_rust::names;

use super::format::after_string;

/// Bounds the recursion, here and in whatever parses the generated code.
const DEEPEST: usize = 64;

/// The words that may stand beside a value in an expression.
const OPERATOR_WORDS: &str = "as async box break const continue dyn else enum extern fn for if impl \
    in let loop match mod move mut pub raw ref return static struct trait type unsafe use where while";

pub(super) fn is_type(text: &str) -> bool {
    let Some(tokens) = tokens(text) else {
        return false;
    };
    let mut reader = Reader { rest: &tokens, depth: 0 };
    reader.ty() && reader.rest.is_empty()
}

/// Finds an operator that lacks a value, and two values that lack an operator.
pub(super) fn is_expression(text: &str) -> bool {
    let Some(tokens) = tokens(text) else {
        return false;
    };
    let is_value = |token: &str| {
        token.ends_with(|last: char| is_in_word(last) || "\"'".contains(last))
            && !is_lifetime(token)
            && !OPERATOR_WORDS.split(' ').any(|word| word == token)
    };
    let mut reader = Reader { rest: &tokens, depth: 0 };
    let mut previous = "(";
    loop {
        let token = reader.next().unwrap_or(")");
        let is_wrong = match token {
            ")" | "]" | "}" | "," | ";" => {
                wants_more(previous) || token == ";" && reader.depth == 0
            }
            "+" | "/" | "%" | "^" | "=" | ">" | "?" => ["(", "[", "{"].contains(&previous),
            _ => is_value(token) && (is_value(previous) || previous == ")"),
        };
        previous = token;
        match token {
            _ if is_wrong => return false,
            ")" if reader.depth == 0 => return !tokens.is_empty(),
            ")" | "]" | "}" => reader.depth -= 1,
            "(" | "[" | "{" => reader.depth += 1,
            // The arguments of a macro or an attribute may be any tokens.
            "!" | "#" if reader.skip_group() => previous = "}",
            _ => {}
        }
    }
}

/// Whether an expression cannot end with this token.
fn wants_more(token: &str) -> bool {
    let is_keyword = OPERATOR_WORDS.split(' ').any(|word| word == token);
    ["+", "-", "*", "/", "%", "^", "&", "|", "<", "=", "!", "::"].contains(&token)
        || is_keyword && !["break", "continue", "raw", "return"].contains(&token)
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn is_lifetime(token: &str) -> bool {
    token.starts_with('\'') && !token.ends_with('\'')
}

/// The tokens without the comments, or `None` if the text does not lex or a bracket has no partner.
fn tokens(text: &str) -> Option<Vec<&str>> {
    let (mut tokens, mut closers, mut rest) = (Vec::new(), Vec::new(), text.trim_ascii());
    while !rest.is_empty() {
        let (token, after) = rest.split_at(rest.len() - after_token(rest)?.len());
        match token {
            "(" => closers.push(")"),
            "[" => closers.push("]"),
            "{" => closers.push("}"),
            ")" | "]" | "}" if closers.pop() != Some(token) => return None,
            _ if closers.len() > DEEPEST => return None,
            _ => {}
        }
        if !token.starts_with("//") && !token.starts_with("/*") {
            tokens.push(token);
        }
        rest = after.trim_ascii_start();
    }
    closers.is_empty().then_some(tokens)
}

/// What follows the first token or comment.
fn after_token(text: &str) -> Option<&str> {
    let after_word = text.trim_start_matches(is_in_word);
    let word = &text[..text.len() - after_word.len()];
    let after_hashes = after_word.trim_start_matches('#');
    if let ("r" | "br" | "cr", Some(inner)) = (word, after_hashes.strip_prefix('"')) {
        let hashes = &after_word[..after_word.len() - after_hashes.len()];
        return Some(inner.split_once(&format!("\"{hashes}"))?.1);
    }
    let mut characters = after_word.chars();
    let (next, rest) = (characters.next(), characters.as_str());
    match (word, next) {
        ("r", Some('#')) => Some(rest.strip_prefix(is_in_word)?.trim_start_matches(is_in_word)),
        ("" | "b" | "c", Some('"')) => after_string(rest),
        ("" | "b", Some('\'')) => match (characters.next()?, characters.next()) {
            ('\\', _) => Some(characters.as_str().split_once('\'')?.1),
            (_, Some('\'')) => Some(characters.as_str()),
            _ => Some(rest.strip_prefix(is_in_word)?.trim_start_matches(is_in_word)),
        },
        ("", _) if text.starts_with("//") => Some(text.split_once('\n').map_or("", |it| it.1)),
        ("", _) if text.starts_with("/*") => Some(text[2..].split_once("*/")?.1),
        ("", _) if text.starts_with("::") || text.starts_with("->") => Some(&text[2..]),
        ("", Some(mark)) => (mark.is_ascii_punctuation() && !"\\`".contains(mark)).then_some(rest),
        _ => Some(after_word),
    }
}

/// Each method reads what it is named after, and tells whether that was there.
struct Reader<'a> {
    rest: &'a [&'a str],
    depth: usize,
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<&'a str> {
        self.rest.split_off_first().copied()
    }

    fn eat_if(&mut self, test: fn(&str) -> bool) -> bool {
        self.rest.first().is_some_and(|token| test(token)) && self.next().is_some()
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.first() == Some(&token) && self.next().is_some()
    }

    fn skip_group(&mut self) -> bool {
        self.eat_if(|token| ["(", "[", "{"].contains(&token)) && self.skip_past_closer()
    }

    fn skip_past_closer(&mut self) -> bool {
        while !self.eat_if(|token| [")", "]", "}"].contains(&token)) {
            if !self.skip_group() && self.next().is_none() {
                return false;
            }
        }
        true
    }

    fn ty(&mut self) -> bool {
        self.depth += 1;
        let is_read = if self.depth > DEEPEST {
            false
        } else if self.eat("(") {
            self.list(Self::ty, ")")
        } else if self.eat("[") {
            self.ty()
                && (self.eat("]") || self.eat(";") && !self.eat("]") && self.skip_past_closer())
        } else if self.eat("&") {
            self.eat_if(is_lifetime);
            self.eat("mut");
            self.ty()
        } else if self.eat("*") {
            (self.eat("const") || self.eat("mut")) && self.ty()
        } else if self.eat("for") {
            self.eat("<") && self.list(Self::argument, ">") && self.ty()
        } else if self.eat("unsafe") || self.eat("extern") {
            self.eat_if(|token| token.starts_with('"'));
            self.ty()
        } else if self.eat("fn") {
            self.eat("(") && self.skip_past_closer() && (!self.eat("->") || self.ty())
        } else if self.eat("dyn") {
            self.bounds()
        } else {
            self.eat("!") || self.path() && (!self.eat("!") || self.skip_group())
        };
        self.depth -= 1;
        is_read
    }

    fn bounds(&mut self) -> bool {
        while self.eat_if(is_lifetime) || self.ty() {
            if !self.eat("+") {
                return true;
            }
        }
        false
    }

    fn path(&mut self) -> bool {
        if self.eat("<") {
            if !(self.ty() && (!self.eat("as") || self.ty()) && self.eat(">") && self.eat("::")) {
                return false;
            }
        } else {
            self.eat("::");
        }
        let is_name = |token: &str| {
            token.starts_with(|first: char| first.is_alphabetic() || first == '_')
                && token.ends_with(is_in_word)
                && token != "_"
                && !names::is_rust_keyword(token)
        };
        while self.eat_if(is_name) {
            if self.rest.starts_with(&["::", "<"]) {
                self.next();
            }
            if self.eat("<") && !self.list(Self::argument, ">") {
                return false;
            } else if self.eat("(") {
                return self.list(Self::ty, ")") && (!self.eat("->") || self.ty());
            } else if !self.eat("::") {
                return true;
            }
        }
        false
    }

    /// What may stand between `<` and `>`.
    fn argument(&mut self) -> bool {
        self.eat("-");
        let is_constant = |token: &str| {
            token.starts_with(|first: char| first.is_ascii_digit() || first == '\'')
                || ["true", "false"].contains(&token)
        };
        self.eat_if(is_constant)
            || self.eat("{") && self.skip_past_closer()
            || self.ty() && (!self.eat("=") || self.ty())
    }

    fn list(&mut self, item: fn(&mut Self) -> bool, closer: &str) -> bool {
        while !self.eat(closer) {
            if !item(self) {
                return false;
            } else if !self.eat(",") {
                return self.eat(closer);
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::{is_expression, is_type};

    #[test]
    fn types_are_told_from_other_text() {
        for text in [
            "&'static [u8; 2 * N]",
            "::std::sync::Arc<dyn for<'a> Fn(&'a str) -> u8 + Send + 'static>",
            "<Größe as crate::r#mod::Unit>::Of::<-3, 'x', { 1 + 2 }, Item = ()>",
            "(u8, *const u8, unsafe extern \"C\" fn(n: u8) -> !,) // why",
            "wide![1 +]",
        ] {
            assert!(is_type(text), "{text}");
        }
        let deep = format!("{}u8", "&".repeat(1000));
        for text in [
            " ",
            "Vec<",
            "Vec<u8>>",
            "Vec<(",
            "a::",
            "a b",
            "a, b",
            "u8; struct X",
            "3",
            "_",
            "&",
            "[u8;]",
            "*u8",
            "a::match",
            "a → b",
            "/* open",
            "Vec<,>",
            &deep,
        ] {
            assert!(!is_type(text), "{text}");
        }
    }

    #[test]
    fn expressions_are_told_from_other_text() {
        for text in [
            r##"f("(\"", ')', '\'', '\u{28}', b'a', r#"""#)"##,
            "-1.5e-3 as f32 * 2.",
            "if a <= b { None::<(u8, u8)> } else { vec![x y; 2].pop()? }",
            "Point { x: !0, ..Default::default() }",
            "{ let all = || &[1; 2]; all().len() }",
        ] {
            assert!(is_expression(text), "{text}");
        }
        for text in [
            "",
            "1 +",
            "if",
            "f(match)",
            "f(1 -, 2)",
            "+ 1",
            "1 2",
            "f() g",
            "1; 2",
            "a::",
            "f(]",
            "\"open",
        ] {
            assert!(!is_expression(text), "{text}");
        }
    }
}
