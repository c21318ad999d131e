//! Obeys `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif` within one file.

use rustc_hash::FxHashSet;

use crate::diagnostic::Diagnostics;
use crate::diagnostic::catalog::language;
use crate::source::Span;
use crate::syntax::{Directive, DirectiveKind};

/// The conditions of one file whose `#endif` is still to come.
#[derive(Default)]
pub(super) struct Conditions {
    open: Vec<Open>,
    /// How many of them are not met.
    unmet: usize,
    guard: Guard,
}

struct Open {
    span: Span,
    is_met: bool,
    has_else: bool,
}

/// Whether one `#ifndef` encloses the whole file, so that a later include need not read it.
#[derive(Default)]
enum Guard {
    #[default]
    Possible,
    Macro(String),
    None,
}

impl Conditions {
    /// Whether the text that comes next counts.
    pub(super) fn are_met(&self) -> bool {
        self.unmet == 0
    }

    /// Notes something that has an effect. Outside of all conditions, it rules a guard out.
    pub(super) fn note_content(&mut self) {
        if self.open.is_empty() {
            self.guard = Guard::None;
        }
    }

    pub(super) fn obey(
        &mut self,
        Directive { kind, span, name }: Directive<'_>,
        macros: &mut FxHashSet<String>,
        diagnostics: &mut Diagnostics,
    ) {
        match kind {
            DirectiveKind::Define => {
                macros.insert(name.to_owned());
                self.note_content();
            }
            DirectiveKind::IfDefined | DirectiveKind::IfNotDefined => {
                match (&self.guard, kind) {
                    (Guard::Possible, DirectiveKind::IfNotDefined) => {
                        self.guard = Guard::Macro(name.to_owned());
                    }
                    _ => self.note_content(),
                }
                let is_met = macros.contains(name) == (kind == DirectiveKind::IfDefined);
                self.enter(Open { span, is_met, has_else: false });
            }
            DirectiveKind::Else => match self.leave("#else", span, diagnostics) {
                Some(left) if left.has_else => {
                    diagnostics
                        .error(language::PREPROCESSOR, span, "a second `#else` for one condition")
                        .label(left.span, "the condition");
                    self.enter(Open { is_met: false, ..left });
                }
                Some(left) => {
                    self.note_content();
                    self.enter(Open { is_met: !left.is_met, has_else: true, ..left });
                }
                None => {}
            },
            DirectiveKind::End => _ = self.leave("#endif", span, diagnostics),
        }
    }

    fn enter(&mut self, branch: Open) {
        self.unmet += usize::from(!branch.is_met);
        self.open.push(branch);
    }

    fn leave(&mut self, keyword: &str, span: Span, diagnostics: &mut Diagnostics) -> Option<Open> {
        let Some(left) = self.open.pop() else {
            let message = format!("`{keyword}` has no `#ifdef` or `#ifndef`");
            diagnostics.error(language::PREPROCESSOR, span, message);
            return None;
        };
        self.unmet -= usize::from(!left.is_met);
        Some(left)
    }

    /// Call at the end of the file. Gives the macro that guards it, if one does.
    pub(super) fn finish(self, diagnostics: &mut Diagnostics) -> Option<String> {
        if let Some(open) = self.open.last() {
            let message = "this condition has no `#endif` in its file";
            diagnostics.error(language::PREPROCESSOR, open.span, message);
        }
        match self.guard {
            Guard::Macro(name) => Some(name),
            Guard::Possible | Guard::None => None,
        }
    }
}
