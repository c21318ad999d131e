//! The operators on strings.

use super::{Calculator, Folded};
use crate::eval::fault::{Fault, Outcome};
use crate::records::store::{Id, Kind, Printer, Type, push_int};

impl Calculator {
    pub(crate) fn fold_strings(&mut self, kind: Kind, ty: Type, operands: &[Id]) -> Folded {
        let values = &self.store.values;
        let first = operands[0];
        match kind {
            Kind::Interleave => self.interleave(first, operands[1]),
            Kind::Subst => self.subst(first, operands[1], operands[2], ty),
            Kind::Repr => self.repr(first),
            _ if !values.is_text(first) => Ok(None),
            Kind::ToLower => {
                self.new_string(Kind::String, &values.text(first).to_ascii_lowercase())
            }
            Kind::ToUpper => {
                self.new_string(Kind::String, &values.text(first).to_ascii_uppercase())
            }
            Kind::Match if values.is_text(operands[1]) => {
                Ok(Some(Id::bit(self.matches(operands[1], first)?)))
            }
            Kind::Substr => match (values.as_int(operands[1]), values.as_int(operands[2])) {
                (Some(start), Some(length)) => self.substr(first, start, length),
                _ => Ok(None),
            },
            Kind::Find => match (values.is_text(operands[1]), values.as_int(operands[2])) {
                (true, Some(start)) => self.find(first, operands[1], start),
                _ => Ok(None),
            },
            _ => Ok(None),
        }
    }

    fn new_string(&mut self, kind: Kind, text: &str) -> Folded {
        self.allow_bytes(text.len())?;
        Ok(Some(self.store.values.text_of_kind(kind, text)))
    }

    pub(crate) fn string_with_number(&mut self, prefix: &str, number: i64) -> Id {
        let mut text = String::with_capacity(32);
        text.push_str(prefix);
        push_int(&mut text, number);
        self.store.values.string(&text)
    }

    /// `!strconcat` of `parts` and then `last`.
    pub(crate) fn concatenate(&mut self, parts: &[Id], last: Id) -> Outcome<Id> {
        let base = self.operands.len();
        self.operands.extend_from_slice(parts);
        self.concatenate_gathered(base, last)
    }

    /// `!strconcat` of the values gathered since `base`, which it removes, and then `last`. The
    /// known ones at the end are joined at once, since one by one takes quadratic time and memory.
    pub(crate) fn concatenate_gathered(&mut self, base: usize, last: Id) -> Outcome<Id> {
        self.operands.push(last);
        let (mut known, mut bytes) = (self.operands.len(), 0);
        while known > base && self.store.values.is_text(self.operands[known - 1]) {
            known -= 1;
            bytes += self.store.values.node(self.operands[known]).len as usize;
        }
        let mut right = last;
        if known + 1 < self.operands.len() {
            self.allow_bytes(bytes)?;
            right = self.store.values.concatenate(&self.operands[known..]);
        }
        for at in (base..known.min(self.operands.len() - 1)).rev() {
            right = self.make(Kind::StrConcat, Type::STRING, 0, &[self.operands[at], right])?;
        }
        self.operands.truncate(base);
        Ok(right)
    }

    fn interleave(&mut self, list: Id, separator: Id) -> Folded {
        let values = &self.store.values;
        if values.kind(list) != Kind::List || !values.is_text(separator) {
            return Ok(None);
        }
        let has_strings = values.ty(list) == Type::STRING_LIST;
        let mut bytes = 0;
        for &element in values.operands(list) {
            let node = values.node(element);
            bytes += values.node(separator).len as usize + node.len as usize;
            if !(if has_strings {
                values.is_text(element)
            } else {
                values.number(element).is_some()
            }) {
                return Ok(None);
            }
        }
        self.allow_bytes(bytes)?;
        let values = &self.store.values;
        let (mut text, mut kind) = (String::with_capacity(bytes), Kind::String);
        for (position, &element) in values.operands(list).iter().enumerate() {
            if position > 0 {
                text.push_str(values.text(separator));
                // As in llvm-tblgen, the result is code only if an element after the first is code.
                if values.kind(element) == Kind::Code {
                    kind = Kind::Code;
                }
            }
            match values.number(element) {
                Some(number) => push_int(&mut text, number),
                None => text.push_str(values.text(element)),
            }
        }
        self.new_string(kind, &text)
    }

    fn subst(&mut self, target: Id, replacement: Id, within: Id, ty: Type) -> Folded {
        let values = &self.store.values;
        let all = [target, replacement, within];
        if all.iter().all(|&it| values.kind(it) == Kind::Def) {
            return Ok(Some(if target == within { replacement } else { within }));
        } else if all.iter().all(|&it| values.kind(it) == Kind::Variable) {
            let [target, replacement, within] = all.map(|it| Id(values.node(it).detail));
            return Ok(Some(
                self.variable(if target == within { replacement } else { within }, ty),
            ));
        } else if !all.iter().all(|&it| values.is_text(it)) {
            return Ok(None);
        }
        let [old, new, text] = all.map(|it| values.text(it));
        if old.is_empty() {
            return Err(Fault::undefined("`!subst` cannot replace the empty string"));
        } else if !text.contains(old) && values.kind(within) == Kind::String {
            self.allow_bytes(text.len())?;
            return Ok(Some(within));
        }
        let growth = new.len().saturating_sub(old.len());
        let count =
            if text.len().saturating_mul(growth) < 1 << 20 { 0 } else { text.matches(old).count() };
        self.allow_bytes(text.len() + count.saturating_mul(growth))?;
        let [old, new, text] = all.map(|it| self.store.values.text(it));
        self.new_string(Kind::String, &text.replace(old, new))
    }

    fn repr(&mut self, value: Id) -> Folded {
        if !self.store.values.node(value).is_concrete {
            return Ok(None);
        }
        let mut text = String::new();
        let mut printer = Printer::new(&self.store, &mut text);
        match self.store.values.as_def(value) {
            Some(def) => printer.record(def),
            None => _ = printer.value(value),
        }
        self.new_string(Kind::String, &text)
    }

    fn start_within(&self, string: Id, start: i64, operator: &str) -> Outcome<usize> {
        let length = self.store.values.text(string).len();
        usize::try_from(start).ok().filter(|&start| start <= length).ok_or_else(|| {
            Fault::undefined(format!(
                "`!{operator}` starts at {start}, outside a string of {length} bytes"
            ))
        })
    }

    fn substr(&mut self, string: Id, start: i64, length: i64) -> Folded {
        let start = self.start_within(string, start, "substr")?;
        let Ok(length) = usize::try_from(length) else {
            return Err(Fault::undefined(format!("the length of a `!substr` cannot be {length}")));
        };
        let text = self.store.values.text(string);
        let Some(part) = text.get(start..text.len().min(start.saturating_add(length))) else {
            return Err(
                Fault::undefined("this `!substr` cuts a character in two").help("it counts bytes")
            );
        };
        self.new_string(self.store.values.kind(string), &String::from(part))
    }

    fn find(&mut self, string: Id, target: Id, start: i64) -> Folded {
        let mut start = self.start_within(string, start, "find")?;
        self.allow_bytes(self.store.values.text(string).len() - start)?;
        let (text, target) = (self.store.values.text(string), self.store.values.text(target));
        while !text.is_char_boundary(start) {
            start += 1;
        }
        let found = text[start..].find(target).map_or(-1, |at| (start + at) as i64);
        Ok(Some(self.store.values.int(found)))
    }
}
