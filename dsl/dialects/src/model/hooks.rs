//! The names of the hooks that a definition asks for.

use attrgen_rust::names::snake;
use attrgen_tablegen::source::Spanned;

use super::definition::{Definition, Notation, Parameter, Syntax};
use super::dialects::Dialects;
use super::format::Custom;
use super::interface::{Interface, Method, Provider};
use super::value::Value;

impl Custom {
    /// `parse_level_range` for `custom<LevelRange>`, and `parse_level_range_2` for its overload.
    pub fn hook(&self, verb: &str) -> String {
        match self.earlier_overloads {
            0 => snake(&format!("{verb}_{}", self.name)),
            earlier => snake(&format!("{verb}_{}_{}", self.name, earlier + 1)),
        }
    }
}

impl Parameter {
    /// `parse_tag_parameter` for `$tag`.
    pub fn hook(&self, verb: &str) -> String {
        snake(&format!("{verb}_{}_parameter", self.item.name))
    }
}

impl Interface {
    /// `placed_distance` for the method `distance` of `Placed`.
    pub fn hook(&self, method: &Method) -> String {
        snake(&format!("{}_{}", self.item.rust, method.item.rust.trim_start_matches("r#")))
    }
}

impl Dialects {
    /// The name of each hook, with the place that asks for it.
    pub fn hooks(&self, definition: &Definition) -> Vec<Spanned<String>> {
        let mut hooks: Vec<Spanned<String>> = Vec::new();
        let mut add = |value: String, span| hooks.push(Spanned { value, span });
        for verb in ["parse", "print"] {
            match &definition.syntax {
                Syntax::Hook => add(format!("{verb}_custom"), definition.item.span),
                Syntax::Format(format) => {
                    for custom in format.customs().into_iter().filter(|each| !each.is_repeat) {
                        add(custom.hook(verb), custom.span);
                    }
                }
                _ => {}
            }
        }
        for parameter in &definition.parameters {
            if parameter.notation == Notation::Hook {
                add(parameter.hook("parse"), parameter.span());
                add(parameter.hook("print"), parameter.span());
            }
            if parameter.default == Some(Value::Hook) {
                add(parameter.hook("default"), parameter.span());
            }
        }
        if definition.has_verifier {
            add("verify".into(), definition.item.span);
        }
        for each in &definition.interfaces {
            let (Provider::Generated(answers), owner) = (&each.provider, &self[each.interface])
            else {
                continue;
            };
            for (method, answer) in owner.methods.iter().zip(answers) {
                if answer.is_none() && method.default.is_none() {
                    add(owner.hook(method), each.span);
                }
            }
        }
        hooks
    }
}
