//! Checks the operands of each `!operator` and gives it its type. The calculator works it out.

use super::Expressions;
use crate::diagnostic::catalog::language;
use crate::eval::calculator::Context;
use crate::eval::fault::{Fault, Located, Outcome};
use crate::records::store::{Id, Kind, OPERATORS, Operator, Type};
use crate::syntax::ast::{Expr, ExprKind, List, Operation, TypeName, Word};

/// One use of an operator. Its operands are as many as it takes.
struct Call<'a> {
    kind: Kind,
    /// The type in `<…>`.
    given: Type,
    expected: Type,
    operands: List<'a, Expr<'a>>,
}

impl<'a> Call<'a> {
    fn next_operand(&mut self) -> Outcome<Expr<'a>> {
        // The operands were counted before, and that error has the better words.
        self.operands.next().ok_or_else(|| Fault::new(language::ARGUMENTS, "an operand is missing"))
    }

    /// The next operand, which must be a plain name.
    fn next_variable(&mut self) -> Outcome<Word<'a>> {
        let operand = self.next_operand()?;
        let ExprKind::Name(name) = operand.kind() else {
            let message = "expected a name for the operator's variable";
            return Err(Fault::new(language::SYNTAX, message).at(operand));
        };
        Ok(name)
    }
}

fn check_operand_count(operator: &Operator, count: usize) -> Outcome<()> {
    let &Operator { name, fewest_operands: fewest, most_operands: most, .. } = operator;
    let wanted = match most {
        _ if (fewest..=most).contains(&count) => return Ok(()),
        1 if fewest == 1 => "1 operand".to_owned(),
        usize::MAX => format!("at least {fewest} operands"),
        _ if most == fewest => format!("{most} operands"),
        _ => format!("{fewest} to {most} operands"),
    };
    Err(Fault::new(language::ARGUMENTS, format!("`!{name}` takes {wanted}, not {count}")))
}

impl Expressions {
    pub(super) fn operation(&mut self, operation: Operation<'_>, expected: Type) -> Outcome<Id> {
        use Kind::*;
        let Operation { name, given_type, operands } = operation;
        let Some(operator) = Operator::named(name.text()) else {
            let message = format!("there is no operator `!{}`", name.text());
            return Err(self.calc().unknown(
                message,
                name.text(),
                OPERATORS.iter().map(|it| it.name),
            ))
            .at(name);
        };
        let given = self.given_type(operator, given_type)?;
        check_operand_count(operator, operands.clone().count())?;
        self.note(|references, store| {
            if matches!(operator.kind, Cast | Exists)
                && store.types.is_record(given)
                && let Some(ExprKind::Literal(name)) = operands.clone().next().map(Expr::kind)
            {
                references.use_record_named(store, name);
            }
        });
        let call = Call { kind: operator.kind, given, expected, operands };
        match call.kind {
            Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl => {
                self.uniform(call, Type::INT, Some(Type::INT))
            }
            Eq | Ne | Lt | Le | Gt | Ge => self.uniform(call, Type::UNKNOWN, Some(Type::BIT)),
            StrConcat => self.uniform(call, Type::STRING, Some(Type::STRING)),
            Match => self.uniform(call, Type::STRING, Some(Type::BIT)),
            Con => self.uniform(call, Type::DAG, Some(Type::DAG)),
            ListConcat | ListRemove => self.uniform(call, expected, None),
            ListSplat | Interleave | GetDagArg | GetDagName | SetDagOp | SetDagOpName => {
                self.binary(call)
            }
            If | Subst | MakeDag | SetDagArg | SetDagName => self.ternary(call),
            Substr | Find => self.search(call),
            Range => self.range(call),
            Foreach | Filter => self.comprehension(call),
            Sort => self.sort(call),
            Foldl => self.foldl(call),
            IsA | Exists | Instances => self.query(call),
            _ => self.unary(call),
        }
    }

    fn given_type(&mut self, operator: &Operator, node: Option<TypeName<'_>>) -> Outcome<Type> {
        use Kind::*;
        let needs_one = matches!(operator.kind, Cast | IsA | Exists | Instances | GetDagArg);
        let complaint = match node {
            None if !needs_one => return Ok(Type::UNKNOWN),
            None => "needs a type in `<` and `>`",
            Some(_) if !needs_one && operator.kind != GetDagOp => "takes no type",
            Some(node) if node.node().text() == "code" => "takes `string`, not `code`",
            Some(node) => match self.type_of(node)? {
                ty if needs_one || self.store().types.is_record(ty) => return Ok(ty),
                _ => "takes a class as its type",
            },
        };
        Err(Fault::new(language::ARGUMENTS, format!("`!{}` {complaint}", operator.name)))
    }

    /// The next operand, whose type `accepts` must allow. `wanted` says which those are.
    fn operand(
        &mut self,
        call: &mut Call<'_>,
        wanted: &str,
        accepts: fn(&Self, Type) -> bool,
    ) -> Outcome<Id> {
        let node = call.next_operand()?;
        let value = self.value(node, Type::UNKNOWN)?;
        if accepts(self, self.ty(value)) {
            return Ok(value);
        }
        Err(self.calc().mismatch(wanted, value).at(node))
    }

    fn any_operand(&mut self, call: &mut Call<'_>, expected: Type) -> Outcome<Id> {
        self.value(call.next_operand()?, expected)
    }

    fn list_operand(&mut self, call: &mut Call<'_>) -> Outcome<(Id, Type)> {
        let list = self.operand(call, "a list", |this, ty| this.element_type(ty).is_some())?;
        Ok((list, self.element_type(self.ty(list)).unwrap_or_default()))
    }

    /// The next operand, which must have something in common with `wanted`; and that type.
    fn operand_like(&mut self, call: &mut Call<'_>, wanted: Type) -> Outcome<(Id, Type)> {
        let node = call.next_operand()?;
        let value = self.value(node, wanted)?;
        match self.resolver.calc.store.common_type(wanted, self.ty(value)) {
            Some(common) => Ok((value, common)),
            None => Err(self.calc().wrong_type(wanted, value).at(node)),
        }
    }

    fn require_result(&self, call: &Call<'_>, result: Type) -> Outcome<()> {
        if call.expected == Type::UNKNOWN || self.store().converts(result, call.expected) {
            return Ok(());
        }
        let (expected, result) =
            (self.store().show_type(call.expected), self.store().show_type(result));
        let message =
            format!("expected `{expected}`, but `!{}` gives `{result}`", call.kind.name());
        Err(Fault::new(language::TYPE, message))
    }

    pub(super) fn is_ordered(&self, ty: Type) -> bool {
        ty == Type::STRING || self.store().converts(ty, Type::INT)
    }

    /// An operator whose operands are all of one type. With more than two it nests to the right.
    fn uniform(&mut self, mut call: Call<'_>, mut ty: Type, result: Option<Type>) -> Outcome<Id> {
        if let Some(result) = result {
            self.require_result(&call, result)?;
        }
        let mut operands = Vec::with_capacity(4);
        if ty == Type::UNKNOWN {
            let first = match call.kind {
                Kind::ListConcat | Kind::ListRemove => self.list_operand(&mut call)?.0,
                Kind::Eq | Kind::Ne => {
                    self.operand(&mut call, "a number, string or record", |this, ty| {
                        this.is_ordered(ty) || this.store().types.is_record(ty)
                    })?
                }
                _ => self.operand(&mut call, "a number or a string", Self::is_ordered)?,
            };
            ty = self.ty(first);
            operands.push(first);
        }
        while !call.operands.is_empty() {
            let (operand, common) = self.operand_like(&mut call, ty)?;
            if result != Some(Type::INT) {
                ty = common;
            }
            operands.push(operand);
        }
        let mut right = operands.pop().unwrap_or_default();
        if call.kind == Kind::StrConcat {
            return self.resolver.calc.concatenate(&operands, right);
        }
        for left in operands.into_iter().rev() {
            right = self.operate(call.kind, result.unwrap_or(ty), &[left, right])?;
        }
        Ok(right)
    }

    fn unary(&mut self, mut call: Call<'_>) -> Outcome<Id> {
        let (operand, ty) = match call.kind {
            Kind::Head | Kind::Tail => {
                let (list, mut element) = self.list_operand(&mut call)?;
                match self.store().values.as_list(list) {
                    Some([]) => {
                        return Err(Fault::undefined(format!(
                            "`!{}` of an empty list",
                            call.kind.name()
                        )));
                    }
                    Some([Id::UNSET, ..]) => {
                        return Err(self.calc().mismatch("a first element", Id::UNSET));
                    }
                    Some(&[first, ..]) => element = self.ty(first),
                    None => {}
                }
                (list, if call.kind == Kind::Head { element } else { self.list_type(element) })
            }
            Kind::ListFlatten => {
                let (list, element) = self.list_operand(&mut call)?;
                let is_nested = self.element_type(element).is_some();
                (list, if is_nested { element } else { self.ty(list) })
            }
            Kind::Size | Kind::Empty => {
                let operand = self.operand(&mut call, "a list, string or dag", |this, ty| {
                    matches!(ty, Type::STRING | Type::DAG) || this.element_type(ty).is_some()
                })?;
                (operand, Type::INT)
            }
            kind => {
                let ty = match kind {
                    Kind::Not | Kind::LogTwo | Kind::Initialized => Type::INT,
                    Kind::GetDagOp if call.given == Type::UNKNOWN => Type::ANY_RECORD,
                    Kind::GetDagOp | Kind::Cast => call.given,
                    _ => Type::STRING,
                };
                (self.any_operand(&mut call, Type::UNKNOWN)?, ty)
            }
        };
        self.operate(call.kind, ty, &[operand])
    }

    fn binary(&mut self, mut call: Call<'_>) -> Outcome<Id> {
        let call = &mut call;
        let first = match call.kind {
            Kind::ListSplat => self.operand(call, "a value", |_, ty| ty != Type::UNKNOWN)?,
            Kind::Interleave => {
                self.operand(call, "a list of strings or numbers", |this, ty| {
                    ty == Type::STRING_LIST || this.store().converts(ty, Type::INT_LIST)
                })?
            }
            _ => self.operand_like(call, Type::DAG)?.0,
        };
        let (second, ty) = match call.kind {
            Kind::ListSplat => {
                let ty = self.list_type(self.ty(first));
                (self.operand(call, "`int`", |_, ty| ty == Type::INT)?, ty)
            }
            Kind::Interleave => {
                (self.operand(call, "a string", |_, ty| ty == Type::STRING)?, Type::STRING)
            }
            Kind::GetDagArg => {
                (self.operand(call, "an index or a name", Self::is_ordered)?, call.given)
            }
            Kind::GetDagName => (self.operand_like(call, Type::INT)?.0, Type::STRING),
            Kind::SetDagOp => (self.operand_like(call, Type::ANY_RECORD)?.0, Type::DAG),
            _ => (self.operand_like(call, Type::STRING)?.0, Type::DAG),
        };
        self.require_result(call, ty)?;
        self.operate(call.kind, ty, &[first, second])
    }

    fn ternary(&mut self, mut call: Call<'_>) -> Outcome<Id> {
        let call = &mut call;
        let first = self.any_operand(call, Type::UNKNOWN)?;
        let second = match call.kind {
            Kind::If | Kind::Subst => self.any_operand(call, call.expected)?,
            Kind::MakeDag => self.operand(call, "a list or `?`", |this, ty| {
                ty == Type::UNKNOWN || this.element_type(ty).is_some()
            })?,
            _ => self.operand(call, "an index or a name", |_, ty| {
                matches!(ty, Type::INT | Type::STRING)
            })?,
        };
        let third = match call.kind {
            Kind::If | Kind::Subst => self.any_operand(call, call.expected)?,
            Kind::MakeDag => self.operand(call, "`list<string>` or `?`", |_, ty| {
                matches!(ty, Type::STRING_LIST | Type::UNKNOWN)
            })?,
            Kind::SetDagName => self.string_or_unset(call)?,
            _ => self.any_operand(call, Type::UNKNOWN)?,
        };
        let ty = match call.kind {
            Kind::If => self.unite(self.ty(second), third)?,
            Kind::Subst => self.ty(third),
            Kind::MakeDag if (second, third) == (Id::UNSET, Id::UNSET) => Type::UNKNOWN,
            _ => Type::DAG,
        };
        if ty == Type::UNKNOWN {
            let message = format!("`!{}` needs a value other than `?` here", call.kind.name());
            return Err(Fault::new(language::TYPE, message));
        }
        self.operate(call.kind, ty, &[first, second, third])
    }

    fn string_or_unset(&mut self, call: &mut Call<'_>) -> Outcome<Id> {
        self.operand(call, "a string", |_, ty| matches!(ty, Type::STRING | Type::UNKNOWN))
    }

    /// The next operand, or `default` if there is none.
    fn int_or(&mut self, call: &mut Call<'_>, default: i64) -> Outcome<Id> {
        if call.operands.is_empty() {
            return Ok(self.int(default));
        }
        self.operand(call, "`int`", |_, ty| matches!(ty, Type::INT | Type::UNKNOWN))
    }

    fn search(&mut self, mut call: Call<'_>) -> Outcome<Id> {
        let call = &mut call;
        let string = self.string_or_unset(call)?;
        let (second, third, ty) = match call.kind {
            Kind::Find => (self.string_or_unset(call)?, self.int_or(call, 0)?, Type::INT),
            _ => (self.int_or(call, 0)?, self.int_or(call, i64::MAX)?, Type::STRING),
        };
        self.require_result(call, ty)?;
        self.operate(call.kind, ty, &[string, second, third])
    }

    fn range(&mut self, mut call: Call<'_>) -> Outcome<Id> {
        let call = &mut call;
        let (start, end) = if call.operands.clone().count() == 1 {
            let mut end = self.operand(call, "`int` or a list", |this, ty| {
                ty == Type::INT || this.element_type(ty).is_some()
            })?;
            if self.calc().is_list(end) {
                end = self.operate(Kind::Size, Type::INT, &[end])?;
            }
            (self.int(0), end)
        } else {
            (self.int_or(call, 0)?, self.int_or(call, 0)?)
        };
        let step = self.int_or(call, 1)?;
        self.operate(Kind::Range, Type::INT_LIST, &[start, end, step])
    }

    fn query(&mut self, mut call: Call<'_>) -> Outcome<Id> {
        let operand = match call.kind {
            Kind::IsA => self.any_operand(&mut call, Type::UNKNOWN)?,
            _ if call.operands.is_empty() => self.string(".*"),
            _ => self.operand(&mut call, "a string", |_, ty| ty == Type::STRING)?,
        };
        let ty = if call.kind == Kind::Instances { self.list_type(call.given) } else { Type::INT };
        let context = Context::open(self.scopes.record());
        self.resolver.apply(call.kind, ty, call.given.to_detail(), &[operand], context)
    }

    fn comprehension(&mut self, mut call: Call<'_>) -> Outcome<Id> {
        let is_filter = call.kind == Kind::Filter;
        let call = &mut call;
        let variable = call.next_variable()?;
        let list = match is_filter {
            true => self.list_operand(call)?.0,
            false => self.operand(call, "a list or a dag", |this, ty| {
                ty == Type::DAG || this.element_type(ty).is_some()
            })?,
        };
        let list_type = self.ty(list);
        let item = self.element_type(list_type);
        let expected = match self.element_type(call.expected) {
            Some(element) if item.is_some() => {
                if is_filter {
                    Type::INT
                } else {
                    element
                }
            }
            _ => self.require_result(call, list_type).map(|()| Type::UNKNOWN)?,
        };
        let scope = self.scopes.enter_operator();
        let name = self.bind_operand(variable, item.unwrap_or(Type::DAG))?;
        let body = self.any_operand(call, expected)?;
        self.scopes.leave(scope);
        let ty = match self.ty(body) {
            _ if is_filter || item.is_none() => list_type,
            Type::UNKNOWN => return Err(self.calc().mismatch("a value for each element", body)),
            element => self.list_type(element),
        };
        self.resolver.apply(
            call.kind,
            ty,
            name.0,
            &[list, body],
            Context::open(self.scopes.record()),
        )
    }

    fn sort(&mut self, mut call: Call<'_>) -> Outcome<Id> {
        let call = &mut call;
        let (variable, (list, element)) = (call.next_variable()?, self.list_operand(call)?);
        let scope = self.scopes.enter_operator();
        let name = self.bind_operand(variable, element)?;
        let key = self.operand(call, "a number or a string as the key", Self::is_ordered)?;
        self.scopes.leave(scope);
        let context = Context::open(self.scopes.record());
        self.resolver.apply(Kind::Sort, self.ty(list), name.0, &[list, key], context)
    }

    fn foldl(&mut self, mut call: Call<'_>) -> Outcome<Id> {
        let call = &mut call;
        let start = self.operand(call, "a value to start from", |_, ty| ty != Type::UNKNOWN)?;
        let ty = self.ty(start);
        let (list, element) = self.list_operand(call)?;
        let scope = self.scopes.enter_operator();
        let sum = self.bind_operand(call.next_variable()?, ty)?;
        let item = self.bind_operand(call.next_variable()?, element)?;
        let node = call.next_operand()?;
        let body = self.value(node, Type::UNKNOWN)?;
        self.scopes.leave(scope);
        if self.ty(body) != ty {
            let wanted = format!("`{}`, as `!foldl` starts from", self.store().show_type(ty));
            return Err(self.calc().mismatch(&wanted, body).at(node));
        }
        self.operate(Kind::Foldl, ty, &[start, list, sum, item, body])
    }
}
