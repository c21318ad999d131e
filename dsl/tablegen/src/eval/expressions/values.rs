//! From the syntax of a value to the interned value.

use super::Expressions;
use crate::diagnostic::catalog::language;
use crate::eval::fault::{Fault, Located, Outcome};
use crate::records::store::{Check, Id, Kind, Place, Shape, Type};
use crate::syntax::ast::{self, DagPart, Expr, ExprKind, List, Suffix, SuffixKind, TypeName, Word};

/// What a word that is no local variable, field or parameter stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Words {
    /// A record or a global variable.
    AreValues,
    /// The word itself. This holds in a record's name, and after a `#` that pastes strings.
    AreText,
}

/// An integer literal. Those from 2⁶³ on wrap around, as in llvm-tblgen.
pub(super) fn integer(text: &str) -> Outcome<i64> {
    let parsed = match text.as_bytes() {
        [b'0', b'x', ..] => u64::from_str_radix(&text[2..], 16).map(|it| it as i64),
        [b'0', b'b', ..] => u64::from_str_radix(&text[2..], 2).map(|it| it as i64),
        [b'-', ..] => text.parse(),
        _ => text.parse().map(|it: u64| it as i64),
    };
    parsed.map_err(|_| Fault::new(language::SYNTAX, "this number does not fit in 64 bits"))
}

impl Expressions {
    /// `expected` gives empty lists and the like their type. It is for the caller to enforce it.
    #[inline]
    pub(crate) fn value(&mut self, expr: Expr<'_>, expected: Type) -> Outcome<Id> {
        self.value_where(expr, expected, Words::AreValues)
    }

    pub(crate) fn value_where(
        &mut self,
        expr: Expr<'_>,
        expected: Type,
        words: Words,
    ) -> Outcome<Id> {
        let value = match expr.kind() {
            ExprKind::Name(word) if words == Words::AreValues => self.lookup(word),
            ExprKind::Name(word) => {
                let name = self.word(word);
                Ok(self.in_scope(name, word).unwrap_or(name))
            }
            ExprKind::Integer(word) => self.number(word.text()),
            ExprKind::Negative(word) => integer(word.text()).map(|it| self.int(it.wrapping_neg())),
            ExprKind::Boolean(is_true) => Ok(self.int(is_true.into())),
            ExprKind::Unset => Ok(Id::UNSET),
            ExprKind::Literal(literal) => {
                let kind = if literal.is_code() { Kind::Code } else { Kind::String };
                Ok(self.resolver.calc.store.values.text_of_kind(kind, &literal.value()))
            }
            ExprKind::Strings(parts) => {
                Ok(self.string(&parts.map(|part| part.value()).collect::<String>()))
            }
            ExprKind::Chain { first, rest } => self.chain(first, rest, expected, words),
            ExprKind::Instance(parent) => {
                self.class_and_arguments(parent).and_then(|(class, arguments)| {
                    self.resolver.instance(class, &arguments, parent.name().span())
                })
            }
            ExprKind::List { elements, element_type } => {
                self.list(elements, element_type, expected)
            }
            ExprKind::Bits(parts) => self.bits(parts),
            ExprKind::Dag(parts) => self.dag(parts),
            ExprKind::Operation(operation) => self.operation(operation, expected),
            ExprKind::Cond(cases) => self.cond(cases, expected),
            ExprKind::Switch { key, cases, default } => self.switch(key, cases, default, expected),
        };
        value.at(expr)
    }

    /// A binary literal is `bits`, as many as it has digits.
    fn number(&mut self, text: &str) -> Outcome<Id> {
        let number = integer(text)?;
        let Some(digits) = text.strip_prefix("0b") else {
            return Ok(self.int(number));
        };
        let bits: Vec<Id> = digits.bytes().rev().map(|digit| Id::bit(digit == b'1')).collect();
        self.resolver.calc.bits(&bits)
    }

    /// A value with its suffixes and pastes. All that follows a `#` is its right side.
    fn chain(
        &mut self,
        first: Expr<'_>,
        rest: List<'_, Suffix<'_>>,
        mut expected: Type,
        mut words: Words,
    ) -> Outcome<Id> {
        let mut value = self.value_where(first, expected, words)?;
        let mut left_sides = Vec::new();
        for suffix in rest {
            value = match suffix.kind() {
                SuffixKind::Paste(None) if self.calc().is_list(value) => value,
                SuffixKind::Paste(right) => {
                    if self.calc().is_list(value) {
                        words = Words::AreValues;
                    } else {
                        value = self.stringify(value).at(suffix)?;
                        (expected, words) = (Type::UNKNOWN, Words::AreText);
                    }
                    left_sides.push(value);
                    match right {
                        Some(right) => self.value_where(right, expected, words)?,
                        None => self.string(""),
                    }
                }
                SuffixKind::Bits(_) if words == Words::AreText => {
                    let fault = Fault::undefined("bits cannot be taken from a pasted string");
                    return Err(fault.help("wrap the right side in `!cast<string>(…)`").at(suffix));
                }
                _ => self.with_suffix(value, suffix)?,
            };
        }
        self.paste(&left_sides, value)
    }

    /// Pastes the left sides onto `right`, from the last one back.
    fn paste(&mut self, mut left_sides: &[Id], mut right: Id) -> Outcome<Id> {
        while let [earlier @ .., left] = left_sides {
            if self.calc().is_list(*left) {
                right = self.operate(Kind::ListConcat, self.ty(*left), &[*left, right])?;
                left_sides = earlier;
            } else {
                let last_list = earlier.iter().rposition(|&it| self.calc().is_list(it));
                let (earlier, strings) = left_sides.split_at(last_list.map_or(0, |at| at + 1));
                let last = self.stringify(right)?;
                (left_sides, right) = (earlier, self.resolver.calc.concatenate(strings, last)?);
            }
        }
        Ok(right)
    }

    fn stringify(&mut self, value: Id) -> Outcome<Id> {
        match self.ty(value) {
            Type::STRING => Ok(value),
            Type::UNKNOWN => Err(self.calc().mismatch("a value to paste", value)),
            _ => self.operate(Kind::Cast, Type::STRING, &[value]),
        }
    }

    /// Applies a `.field`, `[…]` or `{…}`. A paste leaves the value as it is.
    pub(crate) fn with_suffix(&mut self, value: Id, suffix: Suffix<'_>) -> Outcome<Id> {
        match suffix.kind() {
            SuffixKind::Member(word) => self.member(value, word),
            SuffixKind::Slice { ranges, has_last_comma } => {
                self.slice(value, ranges, has_last_comma)
            }
            SuffixKind::Bits(ranges) => self.bit_slice(value, ranges),
            SuffixKind::Paste(_) => Ok(value),
        }
        .at(suffix)
    }

    fn member(&mut self, value: Id, word: Word<'_>) -> Outcome<Id> {
        let name = self.word(word);
        if let Some(ty) = self.calc().field_type(value, name) {
            self.note(|references, store| references.use_field_of(store, word.span(), value, name));
            return self.resolver.calc.field_of(value, name, ty, self.scopes.record());
        }
        let (calc, store, ty) = (self.calc(), self.store(), self.ty(value));
        if !store.types.is_record(ty) {
            return Err(calc.mismatch("a record before `.`", value));
        }
        let def = store.values.as_def(value);
        let owners = || def.iter().chain(store.types.classes(ty));
        let message = format!("`{}` has no field `{}`", store.show(value), word.text());
        let fault =
            calc.unknown(message, word.text(), owners().flat_map(|&it| calc.field_names(it)));
        Err(fault.at(word).unless(owners().any(|&it| store.record(it).lacks_fields)))
    }

    fn list(
        &mut self,
        written: List<'_, Expr<'_>>,
        given: Option<TypeName<'_>>,
        expected: Type,
    ) -> Outcome<Id> {
        let wanted = match self.element_type(expected) {
            Some(element) => element,
            None if expected == Type::UNKNOWN => Type::UNKNOWN,
            None => {
                let message =
                    format!("expected `{}`, found a list", self.store().show_type(expected));
                return Err(Fault::new(language::TYPE, message));
            }
        };
        let (mut elements, mut found) = (Vec::new(), Type::UNKNOWN);
        for expr in written {
            let element = self.value(expr, wanted)?;
            found = self.unite(found, element).at(expr)?;
            elements.push(element);
        }
        if let Some(given) = given {
            let given = self.type_of(given)?;
            self.require_elements(&elements, found, given)?;
            found = given;
        }
        if found != Type::UNKNOWN && wanted != Type::UNKNOWN {
            self.require_elements(&elements, found, wanted)?;
        } else if found == wanted {
            let fault = Fault::new(language::TYPE, "the type of this list's elements is not known");
            return Err(fault.help("name it after the list, as in `[]<int>`"));
        }
        self.resolver.calc.list(if found == Type::UNKNOWN { wanted } else { found }, &elements)
    }

    /// Requires that the elements, whose common type is `found`, fit `wanted`.
    fn require_elements(&self, elements: &[Id], found: Type, wanted: Type) -> Outcome<()> {
        let store = self.store();
        if found == Type::UNKNOWN || store.converts(found, wanted) {
            return Ok(());
        }
        let fits = |&it: &Id| it == Id::UNSET || store.converts(self.ty(it), wanted);
        let (found, wanted) = (store.show_type(found), store.show_type(wanted));
        Err(match elements.iter().find(|it| !fits(it)) {
            Some(&odd) => self.calc().mismatch(&format!("elements of type `{wanted}`"), odd),
            None => {
                let message = format!("expected `list<{wanted}>`, found `list<{found}>`");
                Fault::new(language::TYPE, message)
            }
        })
    }

    /// The type that holds `value` and the values before it, which were of type `so_far`.
    pub(super) fn unite(&mut self, so_far: Type, value: Id) -> Outcome<Type> {
        let calc = &mut self.resolver.calc;
        match (so_far, calc.store.values.ty(value)) {
            (known, Type::UNKNOWN) | (Type::UNKNOWN, known) => Ok(known),
            (_, ty) => calc.store.common_type(so_far, ty).ok_or_else(|| {
                calc.mismatch(&format!("`{}`, as before", calc.store.show_type(so_far)), value)
            }),
        }
    }

    fn bits(&mut self, parts: List<'_, Expr<'_>>) -> Outcome<Id> {
        let mut bits = Vec::new();
        for part in parts {
            let value = self.value(part, Type::UNKNOWN)?;
            let calc = &mut self.resolver.calc;
            let node = calc.store.values.node(value);
            if let (Kind::Bits | Kind::Variable, Shape::Bits(width)) =
                (node.kind, calc.store.types.shape(node.ty))
            {
                calc.spend(width as usize)?;
                for position in (0..width).rev() {
                    bits.push(calc.bit_of(value, position)?);
                }
            } else {
                let bit = calc.coerce(value, Type::BIT)?;
                bits.push(bit.ok_or_else(|| calc.mismatch("a bit", value).at(part))?);
            }
        }
        bits.reverse();
        self.resolver.calc.bits(&bits)
    }

    fn dag(&mut self, parts: List<'_, DagPart<'_>>) -> Outcome<Id> {
        if let Some(operator) = parts.clone().next().and_then(|part| part.value)
            && !may_be_dag_operator(operator)
        {
            let message = "a dag's operator must be a name, a list, `?`, `!cast` or `!getdagop`";
            return Err(Fault::new(language::SYNTAX, message).at(operator));
        }
        let (mut values, mut names) = (Vec::with_capacity(8), Vec::with_capacity(8));
        for DagPart { value, label } in parts {
            values.push(value.map_or(Ok(Id::UNSET), |value| self.value(value, Type::UNKNOWN))?);
            names.push(label.map_or(Id::UNSET, |label| self.string(&label.text()[1..])));
        }
        // The store keeps the operator last.
        values.rotate_left(1);
        names.rotate_left(1);
        self.resolver.calc.make_dag(&values, &names)
    }

    /// An `assert` or a `dump`, which the caller has yet to run.
    pub(crate) fn check(&mut self, check: ast::Check<'_>) -> Outcome<Check> {
        let span = check.condition.unwrap_or(check.message).span();
        let place = self.resolver.calc.store.place(span, Place::NONE);
        let condition = check.condition.map(|it| self.value(it, Type::UNKNOWN)).transpose()?;
        let mut message = self.value(check.message, Type::UNKNOWN)?;
        if condition.is_none() && self.store().values.kind(message) == Kind::Def {
            message = self.operate(Kind::Repr, Type::STRING, &[message])?;
        }
        Ok(Check { condition, message, place })
    }
}

fn may_be_dag_operator(operator: Expr<'_>) -> bool {
    match operator.head().kind() {
        ExprKind::Operation(operation) => matches!(operation.name.text(), "cast" | "getdagop"),
        ExprKind::Name(_) | ExprKind::Instance(_) | ExprKind::List { .. } | ExprKind::Unset => true,
        _ => false,
    }
}
