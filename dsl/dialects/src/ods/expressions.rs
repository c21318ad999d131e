//! Reads the C++ expression of a `CPred`, as far as it is of a shape that ODS's own constraints
//! have.
//!
//! All that is read here has lost its spaces, which differ between MLIR's files.

use super::subjects::Subject;
use super::upstream::{MEASURES, PROPERTIES, TYPE_TESTS, TypeTest, meaning};
use super::{Lowering, cpp};
use crate::model::{Bounds, Builtin, Condition, Kind, Measure, Property, Signedness};

/// This bounds the time and the recursion of reading one expression. Real ones are far shorter.
const MOST_BYTES: usize = 2000;

/// C++ without its spaces, unless it is too long to be read.
pub(super) fn squeezed(text: &str) -> Option<String> {
    Some(text.split_whitespace().collect::<String>()).filter(|text| text.len() <= MOST_BYTES)
}

/// A measure, such as the rank, of some part of `$_self`.
struct Number<'t>(Subject<'t>, Measure);

impl<'t> Number<'t> {
    fn read(text: &'t str, kind: Kind) -> Option<Self> {
        let (receiver, method, arguments) = cpp::method(text)?;
        let measure = match (method, &arguments[..]) {
            ("getDimSize", [index]) => {
                let from_end =
                    index.strip_prefix(receiver).and_then(|it| it.strip_prefix(".getRank()+"));
                let index: i64 = from_end.unwrap_or(index).parse().ok()?;
                ((index < 0) == from_end.is_some()).then_some(Measure::Dimension(index))?
            }
            (_, []) => *meaning(MEASURES, method)?,
            _ => return None,
        };
        let subject = Subject::read(receiver, kind)?;
        let subject = match measure {
            Measure::Rank | Measure::ElementCount | Measure::Dimension(_) => subject.shaped(),
            Measure::Signed | Measure::Unsigned => subject.of_class(Builtin::IntegerAttr),
            Measure::Length => subject.array(),
        };
        Some(Self(subject?, measure))
    }

    fn is_one_of(&self, values: Vec<i128>) -> Bounds {
        self.0.meets(Condition::any(values.into_iter().map(|value| equals(self.1, value))))
    }
}

fn equals(measure: Measure, value: i128) -> Condition {
    Condition::Within(measure, Some(value), Some(value))
}

/// Splits `left >= 3` into `left`, and the condition that this puts on a measure.
fn comparison(text: &str) -> Option<(&str, impl Fn(Measure) -> Condition)> {
    let (left, operator, right) =
        ["==", "!=", ">=", "<=", ">", "<"].iter().find_map(|operator| {
            let (left, right) = text.rsplit_once(operator)?;
            Some((left, *operator, cpp::integer(right)?))
        })?;
    Some((left, move |measure| match operator {
        "==" => equals(measure, right),
        "!=" => equals(measure, right).negated(),
        ">=" => Condition::Within(measure, Some(right), None),
        ">" => Condition::Within(measure, Some(right + 1), None),
        "<=" => Condition::Within(measure, None, Some(right)),
        _ => Condition::Within(measure, None, Some(right - 1)),
    }))
}

/// The numbers of `{1, 2}` or `ArrayRef<int64_t>({1, 2})`.
fn integers(text: &str) -> Option<Vec<i128>> {
    let list = match cpp::call(text) {
        Some((class, arguments)) if cpp::bare(class).starts_with("ArrayRef") => {
            *arguments.first()?
        }
        _ => text,
    };
    let (_, items) = cpp::applied(list, '{', '}').filter(|(head, _)| head.is_empty())?;
    items.into_iter().map(cpp::integer).collect()
}

fn has_shape(text: &str, kind: Kind) -> Option<Bounds> {
    let (receiver, sizes) = text.split_once(".getShape()==")?;
    let sizes = integers(sizes)?;
    let rank = equals(Measure::Rank, sizes.len() as i128);
    let sizes = (0..).zip(sizes).map(|(index, size)| equals(Measure::Dimension(index), size));
    Some(
        Subject::read(receiver, kind)?
            .shaped()?
            .meets(Condition::all([rank].into_iter().chain(sizes))),
    )
}

impl Lowering<'_> {
    /// What the expression asks of `$_self`, which is of this kind.
    pub(super) fn expression(&self, text: &str, kind: Kind) -> Bounds {
        let text = cpp::unwrapped(text);
        let split = |operator| Some(cpp::operands(text, operator)).filter(|all| all.len() > 1);
        let read = |operand| self.expression(operand, kind);
        if cpp::operands(text, "?").len() > 1 {
            Bounds::UNKNOWN
        } else if let Some(operands) = split("||") {
            Bounds::any(operands.into_iter().map(read))
        } else if let Some(operands) = split("&&") {
            Bounds::all(operands.into_iter().map(read))
        } else if let Some((left, condition)) = comparison(text) {
            let number = Number::read(left, kind);
            number.map_or(Bounds::UNKNOWN, |Number(subject, measure)| {
                subject.meets(condition(measure))
            })
        } else if let Some(operand) = text.strip_prefix('!') {
            read(operand).negated()
        } else {
            let known = has_shape(text, kind).or_else(|| self.method_test(text, kind));
            known.or_else(|| self.function_test(text, kind)).unwrap_or(Bounds::UNKNOWN)
        }
    }

    fn function_test(&self, text: &str, kind: Kind) -> Option<Bounds> {
        match text {
            "true" => return Some(Condition::ALWAYS.into()),
            "false" => return Some(Condition::NEVER.into()),
            _ => {}
        }
        // `DenseArrayStrictlySorted` calls a lambda that it writes in place.
        if let Some((lambda, array)) = text.strip_suffix(')').and_then(|it| it.split_once(";}("))
            && lambda.ends_with("{returnstd::adjacent_find(std::begin(a),std::end(a))==std::end(a)")
        {
            return Self::has(array, kind, Property::NoRepeats);
        }
        if let Some(rest) = cpp::bare(text).strip_prefix("all_of(") {
            let (list, test) = rest.strip_suffix(";})")?.split_once(",[&](autov){return")?;
            let (_, condition) = comparison(test).filter(|(left, _)| *left == "v")?;
            let items = Subject::read(list, kind)?.integers()?.each()?;
            return Some(items.meets(condition(Measure::Signed)));
        }
        let (function, arguments) = cpp::call(text)?;
        match (cpp::bare(function), &arguments[..]) {
            ("is_sorted", [array]) => Self::has(array, kind, Property::Order),
            ("has_no_repeats", [array]) => Self::has(array, kind, Property::NoRepeats),
            ("is_contained", [flags, "true"]) => {
                let vector = flags.strip_suffix(".getScalableDims().drop_back()")?;
                Self::has(vector, kind, Property::LeadingScalable)
            }
            ("is_contained", [list, number]) => {
                Some(Number::read(number, kind)?.is_one_of(integers(list)?))
            }
            (_, [value]) => self.is_any_of(function, &Subject::read(value, kind)?),
            _ => None,
        }
    }

    fn has(receiver: &str, kind: Kind, property: Property) -> Option<Bounds> {
        let subject = Subject::read(receiver, kind)?;
        let subject = match property {
            Property::OneBit => subject.of_class(Builtin::IntegerAttr)?,
            Property::Order | Property::NoRepeats => subject.array()?,
            _ => subject.shaped()?,
        };
        let sufficient = Condition::Has(property);
        // An affine map may describe strides too.
        let necessary =
            if property == Property::Strides { Condition::ALWAYS } else { sufficient.clone() };
        Some(subject.meets(Bounds { necessary, sufficient }))
    }

    /// `function` is `isa<A, B>`.
    fn is_any_of(&self, function: &str, subject: &Subject<'_>) -> Option<Bounds> {
        let (_, classes) = cpp::template(function).filter(|(isa, _)| cpp::bare(isa) == "isa")?;
        let test =
            |class| self.is_a_class(class, "", subject.kind).map_or(Bounds::UNKNOWN, Bounds::from);
        Some(subject.meets(Bounds::any(classes.into_iter().map(test))))
    }

    fn method_test(&self, text: &str, kind: Kind) -> Option<Bounds> {
        if let Some(vector) = text.strip_suffix(".getScalableDims().back()") {
            return Self::has(vector, kind, Property::LastScalable);
        }
        let (receiver, method, arguments) = cpp::method(text)?;
        if let Some(&property) = meaning(PROPERTIES, method) {
            return Self::has(receiver, kind, property);
        }
        let subject = Subject::read(receiver, kind)?;
        if method.starts_with("isa<") {
            return self.is_any_of(method, &subject);
        } else if subject.kind == Kind::Attribute {
            return Some(
                subject.of_class(Builtin::IntegerAttr)?.meets(integer_test(method, &arguments)?),
            );
        } else if method == "hasTrait<::mlir::ValueSemantics>" {
            // A dialect's own type may have the trait too.
            let builtins =
                [Builtin::VectorType, Builtin::RankedTensorType, Builtin::UnrankedTensorType];
            let sufficient = Condition::any(builtins.map(Condition::builtin));
            return Some(subject.meets(Bounds { sufficient, ..Bounds::UNKNOWN }));
        }
        Some(subject.meets(type_test(method.strip_prefix("is")?, &arguments)?))
    }
}

/// `method` is one of `APInt`.
fn integer_test(method: &str, arguments: &[&str]) -> Option<Condition> {
    let signed = |least, most| Condition::Within(Measure::Signed, least, most);
    Some(match (method, arguments) {
        ("isNegative", []) => signed(None, Some(-1)),
        ("isNonNegative", []) => signed(Some(0), None),
        ("isStrictlyPositive", []) => signed(Some(1), None),
        ("eq", [other]) => {
            let (_, arguments) = cpp::call(other).filter(|it| cpp::bare(it.0) == "APInt")?;
            let value = cpp::integer(arguments.get(1)?)?;
            equals(if value < 0 { Measure::Signed } else { Measure::Unsigned }, value)
        }
        _ => return None,
    })
}

/// `name` is that of a method of `Type`, without its `is`.
fn type_test(name: &str, arguments: &[&str]) -> Option<Condition> {
    Some(match *meaning(TYPE_TESTS, name)? {
        TypeTest::Integer(signedness) => {
            let width = arguments.first().map(|width| width.parse()).transpose().ok()?;
            Condition::Integer { signedness, width }
        }
        TypeTest::SignlessIntegerOrIndex => Condition::Any(vec![
            Condition::Integer { signedness: Some(Signedness::Signless), width: None },
            Condition::builtin(Builtin::IndexType),
        ]),
        TypeTest::Spelt => Condition::Spelt(name.to_ascii_lowercase()),
    })
}
