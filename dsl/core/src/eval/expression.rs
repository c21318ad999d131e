//! From the syntax of a type or value to the interned thing.

use super::Evaluator;
use super::fault::{Fault, Located, Outcome};
use super::fold::undefined;
use crate::diagnostic::catalog::language;
use crate::records::store::{Id, Kind, Shape, Type};
use crate::syntax::{Children, Node, Rule, token, unescape};

/// What a word that is no local variable, field or parameter stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Words {
    /// A record or a global variable.
    AreValues,
    /// Itself: in a record's name, and after a `#` that pastes strings.
    AreText,
}

/// A decimal or hexadecimal literal. Those from 2⁶³ on wrap around, as in llvm-tblgen.
pub(super) fn integer(text: &str) -> Outcome<i64> {
    let parsed = match text.as_bytes() {
        [b'0', b'x', ..] => u64::from_str_radix(&text[2..], 16).map(|it| it as i64),
        [b'0', b'b', ..] => u64::from_str_radix(&text[2..], 2).map(|it| it as i64),
        [b'-', ..] => text.parse(),
        _ => text.parse().map(|it: u64| it as i64),
    };
    parsed.map_err(|_| Fault::new(language::SYNTAX, "this number does not fit in 64 bits"))
}

impl Evaluator<'_> {
    pub(super) fn type_of(&mut self, node: Node<'_>) -> Outcome<Type> {
        match node.rule() {
            Rule::list_type => {
                let element = self.type_of(node.first_child())?;
                Ok(self.store.types.list(element))
            }
            Rule::bits_type => {
                let digits = node.first_child().text();
                if digits.starts_with("0b") {
                    let fault = Fault::new(language::SYNTAX, "the number of bits cannot be binary");
                    return Err(fault.at(node.span()));
                }
                let width = integer(digits).at(node)?;
                let Ok(width) = u64::try_from(width) else {
                    let fault = Fault::new(language::TYPE, "the number of bits cannot be negative");
                    return Err(fault.at(node.span()));
                };
                let width = self.allow_elements(width).at(node)?;
                Ok(self.store.types.bits(width as u32))
            }
            _ => Ok(match node.text() {
                "bit" => Type::BIT,
                "int" => Type::INT,
                "string" | "code" => Type::STRING,
                "dag" => Type::DAG,
                _ => {
                    let name = self.word(node);
                    match self.type_aliases.get(&name) {
                        Some(&alias) => alias,
                        None => self.class_named(node).map(|class| self.template(class).ty)?,
                    }
                }
            }),
        }
    }

    /// `expected` guides empty lists and the like; it is for the caller to enforce.
    #[inline]
    pub(super) fn value(&mut self, node: Node<'_>, expected: Type) -> Outcome<Id> {
        self.simple(node, expected, Words::AreValues)
    }

    pub(super) fn simple(&mut self, node: Node<'_>, expected: Type, words: Words) -> Outcome<Id> {
        let value = match node.rule() {
            Rule::leaf => self.leaf(node, words),
            Rule::chain | Rule::record_name => self.chain(node.children(), expected, words),
            Rule::instance => self.instance(node),
            Rule::list => self.list(node, expected),
            Rule::operation => self.operation(node, expected),
            Rule::cond => self.cond(node, expected),
            Rule::dag => self.dag(node),
            Rule::bits => self.bits(node),
            Rule::negative => {
                integer(node.text()).map(|it| self.store.values.int(it.wrapping_neg()))
            }
            Rule::number => integer(node.text()).map(|it| self.store.values.int(it)),
            _ => {
                Ok(self.store.values.string(&node.token_texts().map(unescape).collect::<String>()))
            }
        };
        value.at(node)
    }

    fn leaf(&mut self, node: Node<'_>, words: Words) -> Outcome<Id> {
        let (text, values) = (node.text(), &mut self.store.values);
        match node.token_kind() {
            token::STRING => Ok(values.string(&unescape(text))),
            token::CODE_BLOCK => Ok(values.text_of_kind(Kind::Code, &text[2..text.len() - 2])),
            token::BOOLEAN => Ok(values.int((text == "true").into())),
            b'?' => Ok(Id::UNSET),
            token::INTEGER => match text.strip_prefix("0b") {
                Some(digits) => {
                    integer(text)?;
                    let base = self.operands.len();
                    self.operands.extend(digits.bytes().rev().map(|digit| Id::bit(digit == b'1')));
                    self.gathered_bits(base)
                }
                None => Ok(values.int(integer(text)?)),
            },
            _ => {
                let name = values.string(text);
                match words {
                    Words::AreValues => self.lookup(name),
                    Words::AreText => Ok(self.in_scope(name).unwrap_or(name)),
                }
            }
        }
    }

    /// A value with its suffixes and pastes. All that follows a `#` is its right side.
    fn chain(
        &mut self,
        mut parts: Children<'_>,
        mut expected: Type,
        mut words: Words,
    ) -> Outcome<Id> {
        let mut value = self.simple(parts.required(), expected, words)?;
        let base = self.operands.len();
        for part in parts {
            value = match (part.rule(), part.children().next()) {
                (Rule::paste, None) if self.is_list(value) => value,
                (Rule::paste, right) => {
                    if self.is_list(value) {
                        words = Words::AreValues;
                    } else {
                        value = self.stringify(value).at(part)?;
                        (expected, words) = (Type::UNKNOWN, Words::AreText);
                    }
                    self.operands.push(value);
                    match right {
                        Some(right) => self.simple(right, expected, words)?,
                        None => self.store.values.string(""),
                    }
                }
                (Rule::bit_ranges, _) if words == Words::AreText => {
                    let fault = undefined("bits cannot be taken from a pasted string");
                    return Err(fault
                        .help("wrap the right side in `!cast<string>(…)`")
                        .at(part.span()));
                }
                _ => self.suffix(value, part)?,
            };
        }
        self.paste_gathered(base, value)
    }

    /// Pastes the left sides gathered since `base` onto `right`, from the last one back.
    fn paste_gathered(&mut self, base: usize, mut right: Id) -> Outcome<Id> {
        while let Some(&left) = self.operands[base..].last() {
            right = if self.is_list(left) {
                self.operands.pop();
                self.operate(Kind::ListConcat, self.store.values.ty(left), &[left, right])?
            } else {
                let last_list = self.operands[base..].iter().rposition(|&it| self.is_list(it));
                let right = self.stringify(right)?;
                self.concatenate_gathered(last_list.map_or(base, |at| base + at + 1), right)?
            };
        }
        Ok(right)
    }

    pub(super) fn is_list(&self, value: Id) -> bool {
        matches!(self.store.types.shape(self.store.values.ty(value)), Shape::List(_))
    }

    fn stringify(&mut self, value: Id) -> Outcome<Id> {
        match self.store.values.ty(value) {
            Type::STRING => Ok(value),
            Type::UNKNOWN => Err(self.mismatch("a value to paste", value)),
            _ => self.operate(Kind::Cast, Type::STRING, &[value]),
        }
    }

    /// `.field`, `[…]` or `{…}`.
    pub(super) fn suffix(&mut self, value: Id, node: Node<'_>) -> Outcome<Id> {
        match node.rule() {
            Rule::member => self.member(value, node),
            Rule::slice => self.slice(value, node),
            _ => self.bit_slice(value, node),
        }
        .at(node)
    }

    fn member(&mut self, value: Id, node: Node<'_>) -> Outcome<Id> {
        let name = self.word(node);
        if let Some(ty) = self.field_type(value, name) {
            return self.field_of(value, name, ty, self.scopes.record());
        }
        let ty = self.store.values.ty(value);
        if !self.store.types.is_record(ty) {
            return Err(self.mismatch("a record before `.`", value));
        }
        let def = self.store.values.as_def(value);
        let owners = || def.iter().chain(self.store.types.classes(ty));
        let message = format!("`{}` has no field `{}`", self.store.show(value), node.text());
        let fault =
            self.unknown(message, node.text(), owners().flat_map(|&it| self.field_names(it)));
        Err(fault
            .at(node.last_span())
            .unless(owners().any(|&it| self.store.record(it).lacks_fields)))
    }

    fn list(&mut self, node: Node<'_>, expected: Type) -> Outcome<Id> {
        let wanted = match self.store.types.element(expected) {
            Some(element) => element,
            None if expected == Type::UNKNOWN => Type::UNKNOWN,
            None => {
                let message =
                    format!("expected `{}`, found a list", self.store.show_type(expected));
                return Err(Fault::new(language::TYPE, message));
            }
        };
        let base = self.operands.len();
        let mut found = Type::UNKNOWN;
        for part in node.children() {
            if matches!(part.rule(), Rule::given_type) {
                let given = self.type_of(part.first_child())?;
                self.require_elements(base, found, given)?;
                found = given;
            } else {
                let element = self.value(part, wanted)?;
                found = self.unite(found, element).at(part)?;
                self.operands.push(element);
            }
        }
        if found != Type::UNKNOWN && wanted != Type::UNKNOWN {
            self.require_elements(base, found, wanted)?;
        } else if found == wanted {
            let fault = Fault::new(language::TYPE, "the type of this list's elements is not known");
            return Err(fault.help("name it after the list, as in `[]<int>`"));
        }
        self.gathered_list(if found == Type::UNKNOWN { wanted } else { found }, base)
    }

    /// Requires that the elements since `base`, whose common type is `found`, fit `wanted`.
    fn require_elements(&self, base: usize, found: Type, wanted: Type) -> Outcome<()> {
        if found == Type::UNKNOWN || self.store.converts(found, wanted) {
            return Ok(());
        }
        let fits =
            |&it: &Id| it == Id::UNSET || self.store.converts(self.store.values.ty(it), wanted);
        let (found, wanted) = (self.store.show_type(found), self.store.show_type(wanted));
        Err(match self.operands[base..].iter().find(|it| !fits(it)) {
            Some(&odd) => self.mismatch(&format!("elements of type `{wanted}`"), odd),
            None => Fault::new(
                language::TYPE,
                format!("expected `list<{wanted}>`, found `list<{found}>`"),
            ),
        })
    }

    /// The type that holds `value` and the values before it, which were of type `so_far`.
    pub(super) fn unite(&mut self, so_far: Type, value: Id) -> Outcome<Type> {
        match (so_far, self.store.values.ty(value)) {
            (known, Type::UNKNOWN) | (Type::UNKNOWN, known) => Ok(known),
            (_, ty) => self.store.common_type(so_far, ty).ok_or_else(|| {
                self.mismatch(&format!("`{}`, as before", self.store.show_type(so_far)), value)
            }),
        }
    }

    fn bits(&mut self, node: Node<'_>) -> Outcome<Id> {
        let base = self.operands.len();
        for part in node.children() {
            let value = self.value(part, Type::UNKNOWN)?;
            let node = self.store.values.node(value);
            if let (Kind::Bits | Kind::Variable, Shape::Bits(width)) =
                (node.kind, self.store.types.shape(node.ty))
            {
                self.spend(width as usize)?;
                for position in (0..width).rev() {
                    let bit = self.bit_of(value, position)?;
                    self.operands.push(bit);
                }
            } else {
                let bit = self.coerce(value, Type::BIT)?;
                self.operands.push(bit.ok_or_else(|| self.mismatch("a bit", value)).at(part)?);
            }
        }
        self.operands[base..].reverse();
        self.gathered_bits(base)
    }

    fn dag(&mut self, node: Node<'_>) -> Outcome<Id> {
        let operator = node.first_child();
        let mut words = operator.token_texts();
        let is_allowed = match operator.token_kind() {
            b'!' => matches!(words.nth(1), Some("cast" | "getdagop")),
            kind => token::is_name(kind) || matches!(kind, b'?' | b'['),
        };
        if !is_allowed {
            let message = "a dag's operator must be a name, a list, `?`, `!cast` or `!getdagop`";
            return Err(Fault::new(language::SYNTAX, message).at(operator.span()));
        }
        let (mut values, mut names) = (Vec::with_capacity(8), Vec::with_capacity(8));
        for part in node.children() {
            if matches!(part.rule(), Rule::label | Rule::lone_label) {
                if matches!(part.rule(), Rule::label) {
                    names.pop();
                } else {
                    values.push(Id::UNSET);
                }
                names.push(self.store.values.string(&part.text()[1..]));
            } else {
                values.push(self.value(part, Type::UNKNOWN)?);
                names.push(Id::UNSET);
            }
        }
        values.rotate_left(1);
        names.rotate_left(1);
        self.make_dag(&values, &names)
    }
}
