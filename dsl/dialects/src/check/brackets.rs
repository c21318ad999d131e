//! Checks that whatever a format prints has its brackets in pairs.

use attrgen_tablegen::diagnostic::Diagnostics;
use attrgen_tablegen::diagnostic::catalog::dialect as code;
use attrgen_tablegen::source::Span;

use crate::model::{Element, Format, Piece};

const PAIRS: [(&str, &str); 4] = [("<", ">"), ("(", ")"), ("[", "]"), ("{", "}")];

/// The brackets that are open, each with the one that closes it.
type Open = Vec<((&'static str, &'static str), Span)>;

pub(super) fn check(format: &Format, diagnostics: &mut Diagnostics) {
    // A hook may print either half of a pair.
    if !format.customs().is_empty() {
        return;
    }
    let fault = match follow(&format.elements, Open::new()) {
        Ok(open) => {
            open.last().map(|((opener, _), span)| (*span, format!("`{opener}` is never closed")))
        }
        Err(fault) => Some(fault),
    };
    if let Some((span, message)) = fault {
        diagnostics
            .error(code::FORMAT_BRACKETS, span, message)
            .note("MLIR finds the end of the text by pairing its brackets");
    }
}

fn follow(elements: &[Element], mut open: Open) -> Result<Open, (Span, String)> {
    for element in elements {
        match &element.value {
            Piece::Literal(text) => {
                if let Some(pair) = PAIRS.iter().find(|(opener, _)| opener == text) {
                    open.push((*pair, element.span));
                } else if PAIRS.iter().any(|(_, closer)| closer == text) {
                    match open.pop() {
                        Some(((_, closer), _)) if closer == text => {}
                        Some(((opener, _), _)) => {
                            return Err((
                                element.span,
                                format!("`{text}` cannot close `{opener}`"),
                            ));
                        }
                        None => return Err((element.span, format!("`{text}` closes nothing"))),
                    }
                }
            }
            Piece::Group(group) => {
                let then = follow(&group.then, open.clone())?;
                open = follow(&group.otherwise, open)?;
                if !then.iter().map(|(pair, _)| pair).eq(open.iter().map(|(pair, _)| pair)) {
                    let message = "other brackets are open after this group than without it";
                    return Err((element.span, message.to_owned()));
                }
            }
            _ => {}
        }
    }
    Ok(open)
}
