//! From the syntax of a type to the interned type.

use super::Expressions;
use super::names::already_defined;
use super::values::integer;
use crate::diagnostic::catalog::language;
use crate::eval::fault::{Fault, Located, Outcome};
use crate::eval::references::Meaning;
use crate::records::store::{Id, Type};
use crate::syntax::ast::{TypeKind, TypeName, Word};

impl Expressions {
    pub(crate) fn type_of(&mut self, ty: TypeName<'_>) -> Outcome<Type> {
        match ty.kind() {
            TypeKind::List(element) => {
                let element = self.type_of(element)?;
                Ok(self.list_type(element))
            }
            TypeKind::Bits(width) => self.bits_type(width.text()).at(ty),
            TypeKind::Word(word) => match word.text() {
                "bit" => Ok(Type::BIT),
                "int" => Ok(Type::INT),
                "string" | "code" => Ok(Type::STRING),
                "dag" => Ok(Type::DAG),
                _ => self.named_type(word),
            },
        }
    }

    fn bits_type(&mut self, digits: &str) -> Outcome<Type> {
        if digits.starts_with("0b") {
            return Err(Fault::new(language::SYNTAX, "the number of bits cannot be binary"));
        }
        let Ok(width) = u64::try_from(integer(digits)?) else {
            return Err(Fault::new(language::TYPE, "the number of bits cannot be negative"));
        };
        let width = self.resolver.calc.allow_elements(width)?;
        Ok(self.resolver.calc.store.types.bits(width as u32))
    }

    fn named_type(&mut self, word: Word<'_>) -> Outcome<Type> {
        let name = self.word(word);
        let Some(&ty) = self.type_aliases.get(&name) else {
            return self.class_named(word).map(|class| self.store().template(class).ty);
        };
        self.note(|references, _| references.use_global(name, word.span(), Meaning::Alias(ty)));
        Ok(ty)
    }

    pub(crate) fn is_type_alias(&self, name: Id) -> bool {
        self.type_aliases.contains_key(&name)
    }

    pub(crate) fn deftype(&mut self, word: Word<'_>, written: TypeName<'_>) -> Outcome<()> {
        let name = self.word(word);
        if self.is_type_alias(name) || self.store().symbol(name).class.is_some() {
            return Err(already_defined("a type", word));
        }
        let ty = self.type_of(written)?;
        if self.store().types.is_record(ty) {
            return Err(Fault::new(language::TYPE, "`deftype` cannot name a class").at(written));
        }
        self.type_aliases.insert(name, ty);
        self.note(|references, _| references.declare_global(name, word.span(), Meaning::Alias(ty)));
        Ok(())
    }
}
