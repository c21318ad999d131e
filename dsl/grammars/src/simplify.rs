//! Rewrites what pest generates into code that does the same, and that rustc compiles much
//! sooner. pest makes a closure of each step, and each closure a copy of a generic method.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprMethodCall, File, Stmt, parse_quote};

/// `has_whitespace` says whether the grammar skips anything between its steps.
pub(crate) fn simplify(file: &mut File, has_whitespace: bool) {
    Shorten { has_whitespace }.visit_file_mut(file);
    Flatten.visit_file_mut(file);
}

/// What simplified code needs before it.
pub(crate) fn prelude() -> TokenStream {
    quote! {
        type State<'i> = Box<::pest::ParserState<'i, Rule>>;
        type Step = for<'i> fn(State<'i>) -> Result<State<'i>, State<'i>>;
        #[inline(always)]
        fn step(step: Step) -> Step { step }
    }
}

/// Removes the steps that do nothing.
struct Shorten {
    has_whitespace: bool,
}

impl Shorten {
    fn is_idle(&self, step: &Expr) -> bool {
        !self.has_whitespace
            && step.to_token_stream().to_string() == "super :: hidden :: skip (state)"
    }
}

impl VisitMut for Shorten {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        let Some((call, body)) = with_closure(expr) else { return };
        // A sequence only goes back after a failure, which these have not or undo themselves.
        let needs_no_sequence = ["sequence", "optional", "repeat"];
        *expr = match &*call.method.to_string() {
            "and_then" if self.is_idle(body) => (*call.receiver).clone(),
            "and_then" if self.is_idle(&call.receiver) => body.clone(),
            "sequence"
                if with_closure(body).is_some_and(|(inner, _)| {
                    needs_no_sequence.iter().any(|it| inner.method == it)
                }) =>
            {
                body.clone()
            }
            _ => return,
        };
    }
}

/// Turns chains into matches, and the other closures into function pointers of one type.
struct Flatten;

impl VisitMut for Flatten {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        let Some((call, body)) = with_closure(expr) else { return };
        let (first, method) = (&call.receiver, &call.method);
        *expr = if method == "and_then" {
            parse_quote!(match #first { Ok(state) => #body, failed => failed })
        } else if method == "or_else" {
            parse_quote!(match #first { Err(state) => #body, matched => matched })
        } else {
            let others = call.args.iter().take(call.args.len() - 1);
            parse_quote!(#first.#method(#(#others,)* super::super::step(|state| #body)))
        };
    }
}

/// A method call that ends in a closure of one expression, and that expression.
fn with_closure(expr: &Expr) -> Option<(&ExprMethodCall, &Expr)> {
    let Expr::MethodCall(call) = expr else { return None };
    let Expr::Closure(closure) = call.args.last()? else { return None };
    match &*closure.body {
        Expr::Block(block) => match &block.block.stmts[..] {
            [Stmt::Expr(body, None)] => Some((call, body)),
            _ => None,
        },
        body => Some((call, body)),
    }
}
