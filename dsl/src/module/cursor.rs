//! Steps through tokens with one of lookahead, and passes over types without building them.

use attrgen_runtime::function::__compiler::{Reader, SyntaxError, is_word_part};

use super::shape::Shape;

pub(super) type Read<T> = Result<T, SyntaxError>;

pub(super) struct Cursor<'a> {
    text: &'a str,
    reader: Reader<'a>,
    /// The next token, which is empty at the end of the text.
    next: &'a str,
    start: usize,
    /// Where the token before it ends.
    end: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str, at: usize) -> Self {
        let reader = Reader::new(text, at, &|_| None);
        let mut cursor = Self { text, reader, next: "", start: at, end: at };
        cursor.take();
        cursor
    }

    pub(super) fn peek(&self) -> &'a str {
        self.next
    }

    /// Whether the text after the next token starts with this.
    pub(super) fn is_followed_by(&self, text: &str) -> bool {
        self.reader.rest().starts_with(text)
    }

    /// Where the next token starts.
    pub(super) fn start(&self) -> usize {
        self.start
    }

    /// Where the last token that was taken ends.
    pub(super) fn end(&self) -> usize {
        self.end
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.next.is_empty()
    }

    pub(super) fn is_at_word(&self) -> bool {
        self.next.bytes().next().is_some_and(is_word_part)
    }

    pub(super) fn is_at_line_start(&self) -> bool {
        self.text[self.end..self.start].contains(['\n', '\r'])
    }

    pub(super) fn take(&mut self) -> &'a str {
        let taken = self.next;
        self.end = self.start + taken.len();
        (self.start, self.next) = self.reader.token().unwrap_or((self.text.len(), ""));
        taken
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        let is_next = self.next == token;
        if is_next {
            self.take();
        }
        is_next
    }

    pub(super) fn expect(&mut self, token: &str) -> Read<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    pub(super) fn expected(&self, what: &str) -> SyntaxError {
        Reader::new(self.text, self.end, &|_| None).expected(what)
    }

    /// Takes one token, or a bracket and all up to its partner, and shows each token to `visit`.
    pub(super) fn visit_group(&mut self, mut visit: impl FnMut(usize, &'a str)) -> Read<()> {
        let mut depth = 0_usize;
        loop {
            match self.next {
                "" => return Err(self.expected("a closing bracket")),
                "(" | "[" | "{" | "<" => depth += 1,
                ")" | "]" | "}" | ">" if depth == 0 => return Err(self.expected("a value")),
                ")" | "]" | "}" | ">" => depth -= 1,
                _ => {}
            }
            visit(self.start, self.next);
            self.take();
            if depth == 0 {
                return Ok(());
            }
        }
    }

    pub(super) fn skip_group(&mut self) -> Read<()> {
        self.visit_group(|_, _| {})
    }

    /// Takes a word and the parentheses that follow it, as in `align(8)`.
    pub(super) fn take_with_arguments(&mut self) -> Read<&'a str> {
        let word = self.take();
        if self.next == "(" {
            self.skip_group()?;
        }
        Ok(word)
    }

    /// Takes `!7`, `!{…}` or `!DIExpression(…)`.
    pub(super) fn skip_metadata(&mut self) -> Read<()> {
        if self.eat("!") { self.skip_group() } else { self.take_with_arguments().map(drop) }
    }

    pub(super) fn is_at_type(&self) -> bool {
        shape_of(self.next).is_some()
    }

    pub(super) fn shape(&mut self) -> Read<Shape> {
        Ok(self.function_type()?.0)
    }

    /// Reads a type. If it is a function's, it gives the result and where the parameters start.
    pub(super) fn function_type(&mut self) -> Read<(Shape, Option<usize>)> {
        let mut shape = shape_of(self.next).ok_or_else(|| self.expected("an LLVM type"))?;
        self.eat("target");
        self.skip_group()?;
        let mut parameters = None;
        loop {
            match self.next {
                "addrspace" => _ = self.take_with_arguments()?,
                "(" => {
                    parameters = Some(self.start);
                    self.skip_group()?;
                }
                "*" => {
                    self.take();
                    (shape, parameters) = (Shape::Pointer, None);
                }
                _ => return Ok((shape, parameters)),
            }
        }
    }
}

/// The shape of the type that starts with a token.
fn shape_of(token: &str) -> Option<Shape> {
    Some(match token {
        "ptr" => Shape::Pointer,
        "void" => Shape::Void,
        "half" | "bfloat" | "float" | "double" | "x86_fp80" | "fp128" | "ppc_fp128" => Shape::Float,
        "{" | "[" | "<" | "target" | "x86_amx" | "x86_mmx" => Shape::Aggregate,
        "token" | "label" | "metadata" => Shape::Marker,
        _ if token.starts_with('%') => Shape::Aggregate,
        // `b8` and its kin are byte types. Like an integer, they may hold a part of a pointer.
        _ => Shape::Integer(token.strip_prefix(['i', 'b'])?.parse().ok()?),
    })
}

/// A local name or a label, without its sigil and its quotes.
pub(super) fn bare(token: &str) -> &str {
    token.strip_prefix('%').unwrap_or(token).trim_matches('"')
}
