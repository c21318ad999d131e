//! Writes tokens out as source for attrgen's own grammar, and finds them again from a place in it.

use std::ops::Range;

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};
use syn::Lit;

/// Source text, and the token behind each piece of it.
#[derive(Default)]
pub(crate) struct Text {
    text: String,
    /// In the order of the text.
    pieces: Vec<(Range<usize>, Span)>,
}

impl Text {
    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// Adds text that counts as standing at `span`, and gives its place.
    pub(crate) fn push(&mut self, piece: &str, span: Span) -> Range<usize> {
        let range = self.text.len()..self.text.len() + piece.len();
        self.text += piece;
        self.pieces.push((range.clone(), span));
        range
    }

    pub(crate) fn push_tokens(&mut self, tokens: TokenStream) {
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            let piece = match &token {
                TokenTree::Group(group) => {
                    let (open, close) = match group.delimiter() {
                        Delimiter::Parenthesis => ("(", ")"),
                        Delimiter::Bracket => ("[", "]"),
                        Delimiter::Brace => ("{", "}"),
                        Delimiter::None => ("", ""),
                    };
                    self.push(open, group.span_open());
                    // `[{` and `}]` would be a block of code.
                    self.text.push(' ');
                    self.push_tokens(group.stream());
                    self.push(close, group.span_close());
                    self.text.push(' ');
                    continue;
                }
                TokenTree::Punct(mark)
                    if mark.as_char() == '#' && tokens.peek().and_then(doc).is_some() =>
                {
                    let doc = tokens.next().as_ref().and_then(doc).unwrap_or_default();
                    doc.lines().map(|line| format!("\n///{line}")).collect::<String>() + "\n"
                }
                TokenTree::Punct(mark) => mark.to_string(),
                TokenTree::Ident(word) => word.to_string().trim_start_matches("r#").to_owned(),
                TokenTree::Literal(literal) => match Lit::new(literal.clone()) {
                    Lit::Str(string) => quoted(&string.value()),
                    Lit::Int(number) if number.suffix().is_empty() => {
                        number.to_string().replace('_', "")
                    }
                    _ => literal.to_string(),
                },
            };
            self.push(&piece, token.span());
            let is_glued = matches!(&token, TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint || mark.as_char() == '$');
            if !is_glued {
                self.text.push(' ');
            }
        }
    }

    /// The first and the last token of a place. A place between tokens gives the one before it.
    pub(crate) fn spans(&self, range: Range<usize>) -> Option<(Span, Span)> {
        let before = |offset: usize| {
            self.pieces[..self.pieces.partition_point(|piece| piece.0.start <= offset)].last()
        };
        Some((before(range.start)?.1, before(range.end.saturating_sub(1).max(range.start))?.1))
    }
}

/// The text of `[doc = "…"]`, which is how rustc hands over a `///` comment.
fn doc(token: &TokenTree) -> Option<String> {
    let TokenTree::Group(group) = token else {
        return None;
    };
    let parts: Vec<TokenTree> = group.stream().into_iter().collect();
    let [TokenTree::Ident(word), TokenTree::Punct(_), TokenTree::Literal(text)] = &parts[..] else {
        return None;
    };
    match Lit::new(text.clone()) {
        Lit::Str(text) if word == "doc" => Some(text.value()),
        _ => None,
    }
}

fn quoted(value: &str) -> String {
    format!("\"{}\"", value.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}
