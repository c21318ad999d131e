//! Generates `print_body`, which puts spaces exactly where the printer of `mlir-tblgen` does.

use proc_macro2::TokenStream;
use quote::quote;

use super::snippets::{branch, rt};
use super::types::{self, field};
use super::{defaults, hooks};
use crate::model::{
    Argument, Custom, Definition, Dialects, Element, Group, Member, Notation, Parameter, Piece,
    Syntax, is_keyword,
};

pub(super) fn function(model: &Dialects, definition: &Definition) -> TokenStream {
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
            let mut writer =
                Writer { model, definition, spacing: Spacing::AFTER_WORD, block: Block::default() };
            writer.block(|writer| writer.sequence(&format.elements, None))
        }
        _ => quote!(),
    };
    let (rt, printer) = (rt(), if body.is_empty() { quote!(_) } else { quote!(printer) });
    quote!(fn print_body(&self, #printer: &mut #rt::Printer) { #body })
}

/// The state that decides whether a space comes next. It depends only on the format, never on the
/// text that a value prints.
#[derive(Clone, Copy)]
struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
}

impl Spacing {
    const AFTER_WORD: Self = Self { wants_space: true, after_punctuation: false };
    const TIGHT: Self = Self { wants_space: false, after_punctuation: true };

    fn before_value(self) -> &'static str {
        if self.wants_space || !self.after_punctuation { " " } else { "" }
    }

    fn before_literal(self, text: &str) -> &'static str {
        let attached = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let attaches = text.len() == 1 && attached.contains(text);
        if self.wants_space && !attaches { " " } else { "" }
    }

    fn after_literal(text: &str) -> Self {
        Self {
            wants_space: !["<", "(", "{", "["].contains(&text),
            after_punctuation: !is_keyword(text),
        }
    }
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

    /// `sure` is a parameter that is known to be present.
    fn if_present(&mut self, index: usize, sure: Option<usize>, write: impl FnOnce(&mut Self)) {
        if self.parameter(index).is_optional() && sure != Some(index) {
            let (test, block) = (self.presence(index, true), self.block(write));
            self.block.push(quote!(if #test { #block }));
        } else {
            write(self);
        }
    }

    fn sequence(&mut self, elements: &[Element], sure: Option<usize>) {
        for element in elements {
            match &element.value {
                Piece::Literal(text) => {
                    self.block.text += self.spacing.before_literal(text);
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
                    self.spacing.wants_space = false;
                }
                Piece::Parameter(member) => self.if_present(member.parameter, sure, |writer| {
                    writer.block.text += writer.spacing.before_value();
                    writer.value(member);
                }),
                Piece::Params(members) => self.members(members, false, sure),
                Piece::Struct(members) => self.members(members, true, sure),
                Piece::Custom(custom) => {
                    self.block.text += self.spacing.before_value();
                    self.custom(custom);
                }
                Piece::Group(group) => self.group(group),
            }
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
        let may_be_absent: Vec<bool> = (members.iter().map(|member| member.parameter))
            .map(|index| self.parameter(index).is_optional() && sure != Some(index))
            .collect();
        let space = self.spacing.before_value();
        if may_be_absent.contains(&false) {
            self.block.text += space;
        } else if !space.is_empty() && !members.is_empty() {
            let present = members.iter().map(|member| self.presence(member.parameter, true));
            let statement = quote!(if #(#present)||* { printer.write(#space); });
            self.block.push(statement);
        }
        // If the first member may be absent, the commas can only be placed at run time.
        let counts = members.len() > 1 && may_be_absent[0];
        if counts {
            self.block.push(quote!(let mut is_first = true;));
        }
        for (at, member) in members.iter().enumerate() {
            self.if_present(member.parameter, sure, |writer| {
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
        if group.inverted {
            tests.reverse();
            sure.reverse();
        }
        // What follows the group is spaced as if the first branch had not been taken.
        let before = self.spacing;
        let then = self.block(|writer| writer.sequence(&group.then, sure[0]));
        self.spacing = before;
        let otherwise = self.block(|writer| writer.sequence(&group.otherwise, sure[1]));
        self.block.push(branch(tests, then, otherwise));
    }
}
