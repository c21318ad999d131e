//! Generates `print_body`, which writes what the printer of `mlir-tblgen` does.
//!
//! Where that text may not read back, the runtime tries others. For those, the code asks the
//! printer at each default whether to write it, and at each missing space whether to add it.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::snippets::{branch, rt};
use super::types::{self, field};
use super::{defaults, hooks};
use crate::model::{
    Argument, Custom, Definition, Dialects, Element, Group, Member, Notation, Parameter, Piece,
    Spacing, Syntax, Value, ValueType, is_keyword,
};

pub(super) fn function(model: &Dialects, definition: &Definition, is_tried: bool) -> TokenStream {
    let body = match (&definition.syntax, definition.parameters.as_slice()) {
        (Syntax::Hook, _) => {
            let hook = hooks::path(definition, "print_custom");
            quote!(#hook(self, printer);)
        }
        (Syntax::Opaque, [only]) => {
            let field = field(only);
            quote!(printer.print(&self.#field);)
        }
        (Syntax::Format(format), _) => {
            let mut writer = Writer {
                model,
                definition,
                is_tried,
                is_past_value: false,
                is_past_minus: false,
                spacing: Spacing::AFTER_WORD,
                block: Block::default(),
            };
            writer.block(|writer| writer.sequence(&format.elements, None))
        }
        _ => quote!(),
    };
    let (rt, printer) = (rt(), if body.is_empty() { quote!(_) } else { quote!(printer) });
    quote!(fn print_body(&self, #printer: &mut #rt::Printer) { #body })
}

/// Statements, with neighbouring text joined into one write.
#[derive(Default)]
struct Block {
    statements: TokenStream,
    text: String,
}

impl Block {
    fn push(&mut self, statement: TokenStream) {
        let text = std::mem::take(&mut self.text);
        if !text.is_empty() {
            self.statements.extend(quote!(printer.write(#text);));
        }
        self.statements.extend(statement);
    }
}

struct Writer<'a> {
    model: &'a Dialects,
    definition: &'a Definition,
    /// Whether the runtime tries each value's text.
    is_tried: bool,
    /// Whether the format has had a value so far, and whether it has had the literal `-`.
    is_past_value: bool,
    is_past_minus: bool,
    spacing: Spacing,
    block: Block,
}

impl<'a> Writer<'a> {
    fn parameter(&self, index: usize) -> &'a Parameter {
        &self.definition.parameters[index]
    }

    fn place(&self, index: usize) -> TokenStream {
        let field = field(self.parameter(index));
        quote!(self.#field)
    }

    fn presence(&self, index: usize, present: bool) -> TokenStream {
        defaults::presence(
            self.model,
            self.definition,
            self.parameter(index),
            self.place(index),
            present,
        )
    }

    fn block(&mut self, write: impl FnOnce(&mut Self)) -> TokenStream {
        let outer = std::mem::take(&mut self.block);
        write(self);
        self.block.push(quote!());
        std::mem::replace(&mut self.block, outer).statements
    }

    /// Whether a parameter's default has a text, which the printer may write to hold the
    /// parameter's place.
    fn can_hold(&self, index: usize) -> bool {
        self.is_tried && self.parameter(index).default != Some(Value::Absent)
    }

    /// The test for whether a member is written, unless it always is. `sure` is a parameter that is
    /// known to be present.
    fn shown(&self, member: &Member, sure: Option<usize>) -> Option<TokenStream> {
        let index = member.parameter;
        (self.parameter(index).is_optional() && sure != Some(index)).then(|| {
            let present = self.presence(index, true);
            if self.can_hold(index) { quote!(#present || printer.holds_place()) } else { present }
        })
    }

    fn only_if(&mut self, test: Option<TokenStream>, write: impl FnOnce(&mut Self)) {
        let Some(test) = test else {
            return write(self);
        };
        let block = self.block(write);
        self.block.push(quote!(if #test { #block }));
    }

    /// Whether a literal could become a part of the token before it.
    fn may_join(&self, text: &str) -> bool {
        match text {
            "<" => self.is_past_value,
            ">" => self.is_past_minus,
            _ => is_keyword(text) || ["-", "->", "..."].contains(&text),
        }
    }

    /// `may_join` says that what follows could become a part of the token before it.
    fn space(&mut self, space: &str, may_join: bool) {
        let is_apart = self.block.text.ends_with(['<', '(', '[', '{', ' ']);
        if space.is_empty() && may_join && self.is_tried && !is_apart {
            self.block.push(quote!(printer.keep_apart();));
        }
        self.block.text += space;
    }

    fn sequence(&mut self, elements: &[Element], sure: Option<usize>) {
        for element in elements {
            match &element.value {
                Piece::Literal(text) => {
                    self.space(self.spacing.before_literal(text), self.may_join(text));
                    self.is_past_minus |= text == "-";
                    self.block.text += text;
                    self.spacing = Spacing::after_literal(text);
                }
                Piece::NoSpace => self.spacing = Spacing::TIGHT,
                Piece::Space | Piece::Newline => {
                    self.block.text.push(if matches!(element.value, Piece::Space) {
                        ' '
                    } else {
                        '\n'
                    });
                    self.spacing = self.spacing.after_space();
                }
                Piece::Parameter(member) => self.only_if(self.shown(member, sure), |writer| {
                    writer.space(writer.spacing.before_value(), true);
                    writer.value(member);
                }),
                Piece::Params(members) => self.members(members, false, sure),
                Piece::Struct(members) => self.members(members, true, sure),
                Piece::Custom(custom) => {
                    self.space(self.spacing.before_value(), true);
                    self.custom(custom);
                }
                Piece::Group(group) => self.group(group),
            }
            self.is_past_value |= !element.value.bound().is_empty();
        }
    }

    fn value(&mut self, member: &Member) {
        if let Some(custom) = &member.custom {
            return self.custom(custom);
        }
        let (parameter, place) = (self.parameter(member.parameter), self.place(member.parameter));
        let is_plain = parameter.ty.present() == &parameter.ty;
        self.block.push(match parameter.notation {
            Notation::Hook => {
                let hook = hooks::path(self.definition, &parameter.hook("print"));
                let value = types::borrow(&parameter.ty, place);
                quote!(#hook(printer, #value);)
            }
            Notation::Keywords if is_plain => quote!(printer.print_enum_list(#place);),
            Notation::Keywords => {
                quote!(#place.into_iter().for_each(|value| printer.print_enum_list(value));)
            }
            Notation::Digit => quote!(printer.print(&#place.map(u8::from));),
            _ if member.qualified => quote!(printer.print_qualified(&#place);),
            _ => quote!(printer.print(&#place);),
        });
        self.spacing = Spacing::AFTER_WORD;
    }

    fn custom(&mut self, custom: &Custom) {
        let hook = hooks::path(self.definition, &custom.hook("print"));
        let arguments = custom.arguments.iter().map(|argument| match &argument.value {
            Argument::Bound(index) | Argument::Ref(index) => {
                types::borrow(&self.parameter(*index).ty, self.place(*index))
            }
            Argument::Text(text) => quote!(#text),
        });
        let call = quote!(#hook(printer #(, #arguments)*););
        self.block.push(call);
        self.spacing = Spacing::AFTER_WORD;
    }

    fn members(&mut self, members: &[Member], has_keys: bool, sure: Option<usize>) {
        let mut tests: Vec<_> = members.iter().map(|member| self.shown(member, sure)).collect();
        let space = self.spacing.before_value();
        if tests.iter().any(Option::is_none) {
            self.space(space, true);
        } else if (!space.is_empty() || self.is_tried) && !members.is_empty() {
            if self.is_tried {
                // The printer counts these questions, so each is asked only once and its answer is
                // kept.
                self.block.push(quote!(let is_shown = [#(#tests),*];));
                let indices = (0..members.len()).map(Literal::usize_unsuffixed);
                tests = indices.map(|at| Some(quote!(is_shown[#at]))).collect();
            }
            self.only_if(Some(quote!(#(#tests)||*)), |writer| writer.space(space, true));
        }
        // If the first member may be absent, the commas can only be placed at run time.
        let counts = members.len() > 1 && tests[0].is_some();
        if counts {
            self.block.push(quote!(let mut is_first = true;));
        }
        for (at, (member, test)) in members.iter().zip(tests).enumerate() {
            self.only_if(test, |writer| {
                let key = &writer.parameter(member.parameter).item.name;
                match (counts, has_keys) {
                    (true, true) => {
                        writer.block.push(quote!(printer.print_key(&mut is_first, #key);))
                    }
                    (true, false) => writer.block.push(quote! {
                        printer.write(if ::core::mem::take(&mut is_first) { "" } else { ", " });
                    }),
                    (false, _) => {
                        writer.block.text += if at == 0 { "" } else { ", " };
                        if has_keys {
                            writer.block.text += &format!("{key} = ");
                        }
                    }
                }
                writer.value(member);
            });
        }
    }

    fn group(&mut self, group: &Group) {
        let present = group.anchor.iter().map(|&index| self.presence(index, true));
        let absent = group.anchor.iter().map(|&index| self.presence(index, false));
        let mut tests = [quote!(#(#present)||*), quote!(#(#absent)&&*)];
        let mut sure = [None; 2];
        if let [only] = group.anchor[..] {
            sure[0] = Some(only);
        }
        let lead = group.lead().map(|(lead, _)| &lead.value);
        let is_nullable =
            |&index: &usize| matches!(self.parameter(index).ty, ValueType::Nullable(_));
        if self.is_tried
            && matches!(lead, Some(Piece::Literal(_)))
            && !group.anchor.iter().any(is_nullable)
        {
            let [present, absent] = tests;
            tests = [
                quote!(#present || printer.holds_place()),
                quote!(#absent && !printer.holds_place()),
            ];
        }
        if group.inverted {
            tests.reverse();
            sure.reverse();
        }
        // What follows the group is spaced as if the first branch had not been taken.
        let before = self.spacing;
        let then = self.block(|writer| writer.sequence(&group.then, sure[0]));
        self.spacing = before;
        let otherwise = self.block(|writer| {
            // The parser reads a leading parameter whether or not the group is there, and takes its
            // default to mean that the group is absent.
            if let Some(Piece::Parameter(member)) = lead
                && writer.can_hold(member.parameter)
            {
                writer.only_if(Some(quote!(printer.holds_place())), |writer| {
                    writer.space(before.before_value(), true);
                    writer.value(member);
                });
                writer.spacing = before;
            }
            writer.sequence(&group.otherwise, sure[1]);
        });
        self.block.push(branch(tests, then, otherwise));
    }
}
