//! Ranges: of bits, of a list's elements, and of a `foreach`.

use super::Evaluator;
use super::expression::integer;
use super::fault::{Located, Outcome};
use super::fold::undefined;
use crate::records::store::{Id, Kind, Shape, Type};
use crate::syntax::{Node, Rule};

impl Evaluator<'_> {
    /// A range's first value, and its last if it has two.
    fn ends(&mut self, range: Node<'_>) -> Outcome<(Id, Option<Id>)> {
        let mut parts = range.children();
        let first = self.value(parts.required(), Type::UNKNOWN)?;
        let last = match parts.next() {
            None => None,
            Some(end) if end.rule() != Rule::negated_end => Some(self.value(end, Type::UNKNOWN)?),
            Some(end) => match integer(end.text()).at(end)? {
                negated @ ..=0 => Some(self.store.values.int(negated.wrapping_neg())),
                _ => return Err(undefined("expected `,` or `...` before this").at(end.span())),
            },
        };
        Ok((first, last))
    }

    /// Appends the numbers from `first` to `last`, which must be known now.
    fn count_off(
        &mut self,
        (first, last): (Id, Option<Id>),
        numbers: &mut Vec<u32>,
    ) -> Outcome<()> {
        let known = |value: Id| match self.store.values.as_int(value) {
            None if self.store.values.ty(value) == Type::INT => {
                let message = format!(
                    "`{}` is not known yet, so it cannot bound this range",
                    self.store.show(value)
                );
                Err(undefined(message).help("a `foreach` over `!range(…)` can wait for it"))
            }
            None => Err(self.mismatch("an integer", value)),
            Some(number @ ..0) => {
                Err(undefined(format!("a range cannot hold {number}, which is negative")))
            }
            Some(number) => Ok(number),
        };
        let (first, last) = (known(first)?, known(last.unwrap_or(first))?);
        self.allow_elements(first.abs_diff(last) + 1 + numbers.len() as u64)?;
        let (Ok(first), Ok(last)) = (u32::try_from(first), u32::try_from(last)) else {
            return Err(undefined("the numbers of this range must fit in 32 bits"));
        };
        if first <= last {
            numbers.extend(first..=last);
        } else {
            numbers.extend((last..=first).rev());
        }
        Ok(())
    }

    /// The numbers in `{…}` or `<…>`, in the order written.
    fn numbers(&mut self, ranges: Node<'_>) -> Outcome<Vec<u32>> {
        let mut numbers = Vec::new();
        for range in ranges.children() {
            let ends = self.ends(range)?;
            self.count_off(ends, &mut numbers).at(range)?;
        }
        Ok(numbers)
    }

    /// The positions in `{…}` or `<…>`. The last one written goes with a value's lowest bit, so
    /// it comes first.
    pub(super) fn bit_positions(&mut self, ranges: Node<'_>) -> Outcome<Vec<u32>> {
        let mut positions = self.numbers(ranges)?;
        positions.reverse();
        Ok(positions)
    }

    /// The list that a `foreach` goes over.
    pub(super) fn loop_list(&mut self, node: Node<'_>) -> Outcome<Id> {
        let mut numbers = Vec::new();
        if node.rule() == Rule::range {
            match self.ends(node)? {
                (list, None) if self.is_list(list) => return Ok(list),
                (other, None) if self.store.values.ty(other) != Type::INT => {
                    return Err(self.mismatch("a list or a range", other).at(node.span()));
                }
                ends => self.count_off(ends, &mut numbers).at(node)?,
            }
        } else {
            numbers = self.numbers(node)?;
        }
        let base = self.operands.len();
        self.operands.extend(numbers.iter().map(|&number| self.store.values.int(number.into())));
        self.gathered_list(Type::INT, base).at(node)
    }

    /// `value{…}`
    pub(super) fn bit_slice(&mut self, value: Id, ranges: Node<'_>) -> Outcome<Id> {
        let positions = self.bit_positions(ranges)?;
        let node = *self.store.values.node(value);
        let width = match self.store.types.shape(node.ty) {
            Shape::Bits(width) => width,
            _ if node.kind == Kind::Int => 64,
            _ => return Err(self.mismatch("`bits` or a known integer before `{`", value)),
        };
        let base = self.operands.len();
        for position in positions {
            if position >= width {
                return Err(undefined(format!(
                    "there is no bit {position} in a value of {width} bits"
                )));
            }
            let bit = self.bit_of(value, position)?;
            self.operands.push(bit);
        }
        self.gathered_bits(base)
    }

    /// `list[…]`: an element for one plain index, and else a list.
    pub(super) fn slice(&mut self, list: Id, node: Node<'_>) -> Outcome<Id> {
        let ty = self.store.values.ty(list);
        let Some(element) = self.store.types.element(ty) else {
            return Err(self.mismatch("a list before `[`", list));
        };
        let mut indices = None;
        let base = self.operands.len();
        let mut parts = node.children();
        while let Some(range) = parts.optional(Rule::range) {
            let piece = self.subscript(range).at(range)?;
            if self.is_list(piece) {
                indices = self.append_single_indices(indices, base)?;
                indices = Some(self.append_indices(indices, piece)?);
            } else if indices.is_none() && self.operands.len() == base && parts.is_empty() {
                return self.operate(Kind::Element, element, &[list, piece]);
            } else {
                self.operands.push(piece);
            }
        }
        let indices = self.append_single_indices(indices, base)?.unwrap_or_default();
        self.operate(Kind::Slice, ty, &[list, indices])
    }

    /// An index or a list of them.
    fn subscript(&mut self, range: Node<'_>) -> Outcome<Id> {
        match self.ends(range)? {
            (only, None) => match self.store.values.ty(only) {
                Type::INT | Type::INT_LIST => Ok(only),
                _ => Err(self.mismatch("`int` or `list<int>`", only)),
            },
            (first, Some(last)) => {
                match [first, last].into_iter().find(|&it| self.store.values.ty(it) != Type::INT) {
                    Some(odd) => Err(self.wrong_type(Type::INT, odd)),
                    None => self.operate(Kind::Interval, Type::INT_LIST, &[first, last]),
                }
            }
        }
    }

    fn append_indices(&mut self, earlier: Option<Id>, more: Id) -> Outcome<Id> {
        match earlier {
            Some(earlier) => self.operate(Kind::ListConcat, Type::INT_LIST, &[earlier, more]),
            None => Ok(more),
        }
    }

    /// Appends the indices gathered since `base`, if there are any.
    fn append_single_indices(&mut self, earlier: Option<Id>, base: usize) -> Outcome<Option<Id>> {
        if self.operands.len() == base {
            return Ok(earlier);
        }
        let singles = self.gathered_list(Type::INT, base)?;
        self.append_indices(earlier, singles).map(Some)
    }
}
