//! Ranges: of bits, of a list's elements, and of a `foreach`.

use super::Expressions;
use super::values::integer;
use crate::eval::fault::{Fault, Located, Outcome};
use crate::records::store::{Id, Kind, Shape, Type};
use crate::syntax::ast::{List, LoopRange, LoopRangeKind, Range, RangeEnd};

/// A range's first value, and its last if it has two.
type Ends = (Id, Option<Id>);

impl Expressions {
    fn ends(&mut self, range: Range<'_>) -> Outcome<Ends> {
        let (first, last) = range.ends();
        let first = self.value(first, Type::UNKNOWN)?;
        let last = match last {
            None => None,
            Some(RangeEnd::Value(end)) => Some(self.value(end, Type::UNKNOWN)?),
            Some(RangeEnd::Negated(end)) => match integer(end.text()).at(end)? {
                negated @ ..=0 => Some(self.int(negated.wrapping_neg())),
                _ => return Err(Fault::undefined("expected `,` or `...` before this").at(end)),
            },
        };
        Ok((first, last))
    }

    /// Appends the numbers from `first` to `last`, which must be known now.
    fn count_off(&mut self, (first, last): Ends, numbers: &mut Vec<u32>) -> Outcome<()> {
        let (first, last) = (self.bound(first)?, self.bound(last.unwrap_or(first))?);
        self.resolver.calc.allow_elements(first.abs_diff(last) + 1 + numbers.len() as u64)?;
        let (Ok(first), Ok(last)) = (u32::try_from(first), u32::try_from(last)) else {
            return Err(Fault::undefined("the numbers of this range must fit in 32 bits"));
        };
        if first <= last {
            numbers.extend(first..=last);
        } else {
            numbers.extend((last..=first).rev());
        }
        Ok(())
    }

    fn bound(&self, value: Id) -> Outcome<i64> {
        match self.store().values.as_int(value) {
            None if self.ty(value) == Type::INT => {
                let shown = self.store().show(value);
                let message = format!("`{shown}` is not known yet, so it cannot bound this range");
                Err(Fault::undefined(message).help("a `foreach` over `!range(…)` can wait for it"))
            }
            None => Err(self.calc().mismatch("an integer", value)),
            Some(number @ ..0) => {
                Err(Fault::undefined(format!("a range cannot hold {number}, which is negative")))
            }
            Some(number) => Ok(number),
        }
    }

    /// The numbers in `{…}` or `<…>`, in the order written.
    fn numbers(&mut self, ranges: List<'_, Range<'_>>) -> Outcome<Vec<u32>> {
        let mut numbers = Vec::new();
        for range in ranges {
            let ends = self.ends(range)?;
            self.count_off(ends, &mut numbers).at(range)?;
        }
        Ok(numbers)
    }

    /// The positions in `{…}` or `<…>`. The last one written goes with a value's lowest bit, so
    /// it comes first.
    pub(crate) fn bit_positions(&mut self, ranges: List<'_, Range<'_>>) -> Outcome<Vec<u32>> {
        let mut positions = self.numbers(ranges)?;
        positions.reverse();
        Ok(positions)
    }

    /// The list that a `foreach` goes over.
    pub(crate) fn loop_list(&mut self, over: LoopRange<'_>) -> Outcome<Id> {
        let mut numbers = Vec::new();
        match over.kind() {
            LoopRangeKind::Braced(ranges) => numbers = self.numbers(ranges)?,
            LoopRangeKind::Single(range) => match self.ends(range)? {
                (list, None) if self.calc().is_list(list) => return Ok(list),
                (other, None) if self.ty(other) != Type::INT => {
                    return Err(self.calc().mismatch("a list or a range", other).at(range));
                }
                ends => self.count_off(ends, &mut numbers).at(range)?,
            },
        }
        let elements: Vec<Id> = numbers.into_iter().map(|number| self.int(number.into())).collect();
        self.resolver.calc.list(Type::INT, &elements).at(over)
    }

    /// `value{…}`
    pub(super) fn bit_slice(&mut self, value: Id, ranges: List<'_, Range<'_>>) -> Outcome<Id> {
        let positions = self.bit_positions(ranges)?;
        let calc = &mut self.resolver.calc;
        let node = *calc.store.values.node(value);
        let width = match calc.store.types.shape(node.ty) {
            Shape::Bits(width) => width,
            _ if node.kind == Kind::Int => i64::BITS,
            _ => return Err(calc.mismatch("`bits` or a known integer before `{`", value)),
        };
        let mut bits = Vec::with_capacity(positions.len());
        for position in positions {
            if position >= width {
                let message = format!("there is no bit {position} in a value of {width} bits");
                return Err(Fault::undefined(message));
            }
            bits.push(calc.bit_of(value, position)?);
        }
        calc.bits(&bits)
    }

    /// `list[…]`. One plain index without a comma gives an element, and all else gives a list.
    pub(super) fn slice<'t>(
        &mut self,
        list: Id,
        mut ranges: List<'t, Range<'t>>,
        has_last_comma: bool,
    ) -> Outcome<Id> {
        let ty = self.ty(list);
        let Some(element) = self.element_type(ty) else {
            return Err(self.calc().mismatch("a list before `[`", list));
        };
        let (mut indices, mut singles) = (None, Vec::new());
        while let Some(range) = ranges.next() {
            let piece = self.subscript(range).at(range)?;
            if self.calc().is_list(piece) {
                indices = self.append_singles(indices, &std::mem::take(&mut singles))?;
                indices = Some(self.append_indices(indices, piece)?);
            } else if indices.is_none()
                && singles.is_empty()
                && ranges.is_empty()
                && !has_last_comma
            {
                return self.operate(Kind::Element, element, &[list, piece]);
            } else {
                singles.push(piece);
            }
        }
        let indices = self.append_singles(indices, &singles)?.unwrap_or_default();
        self.operate(Kind::Slice, ty, &[list, indices])
    }

    /// An index or a list of them.
    fn subscript(&mut self, range: Range<'_>) -> Outcome<Id> {
        match self.ends(range)? {
            (only, None) => match self.ty(only) {
                Type::INT | Type::INT_LIST => Ok(only),
                _ => Err(self.calc().mismatch("`int` or `list<int>`", only)),
            },
            (first, Some(last)) => {
                match [first, last].into_iter().find(|&it| self.ty(it) != Type::INT) {
                    Some(odd) => Err(self.calc().wrong_type(Type::INT, odd)),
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

    fn append_singles(&mut self, earlier: Option<Id>, singles: &[Id]) -> Outcome<Option<Id>> {
        if singles.is_empty() {
            return Ok(earlier);
        }
        let singles = self.resolver.calc.list(Type::INT, singles)?;
        self.append_indices(earlier, singles).map(Some)
    }
}
