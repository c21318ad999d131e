//! The operators on dags.

use super::{Calculator, Folded};
use crate::eval::fault::{Fault, Outcome};
use crate::records::store::{Id, Kind, Type};

/// A dag taken apart. The operator comes last in both lists, and `?` stands for no name.
struct Parts {
    values: Vec<Id>,
    names: Vec<Id>,
}

impl Calculator {
    pub(crate) fn make_dag(&mut self, values: &[Id], names: &[Id]) -> Outcome<Id> {
        self.allow_elements(values.len() as u64)?;
        let names = self.make(Kind::List, Type::STRING_LIST, 0, names)?;
        self.make(Kind::Dag, Type::DAG, names.0, values)
    }

    fn parts(&self, dag: Id) -> Option<Parts> {
        (self.store.values.kind(dag) == Kind::Dag).then(|| {
            let (values, names) = self.store.values.dag_parts(dag);
            Parts { values: values.to_vec(), names: names.to_vec() }
        })
    }

    pub(crate) fn fold_dags(&mut self, kind: Kind, ty: Type, operands: &[Id]) -> Folded {
        if kind == Kind::MakeDag {
            return self.dag_of_lists(operands[0], operands[1], operands[2]);
        }
        let Some(mut dag) = self.parts(operands[0]) else {
            return Ok(None);
        };
        self.spend(dag.values.len() / 4)?;
        let (operator, last) = (dag.values.len() - 1, operands[operands.len() - 1]);
        let values = &self.store.values;
        match kind {
            Kind::Con => return self.join(dag, last),
            Kind::GetDagOpName => return Ok(Some(dag.names[operator])),
            Kind::GetDagOp if self.store.is_a(values.ty(dag.values[operator]), ty) => {
                return Ok(Some(dag.values[operator]));
            }
            Kind::GetDagOp if ty == Type::ANY_RECORD => {
                return Err(self.mismatch("a record as the dag's operator", dag.values[operator]));
            }
            Kind::GetDagOp => return Err(self.wrong_type(ty, dag.values[operator])),
            Kind::SetDagOp if values.kind(last) == Kind::Def => {
                (dag.values[operator], dag.names[operator]) = (last, Id::UNSET);
            }
            Kind::SetDagOpName if values.is_text(last) => dag.names[operator] = last,
            Kind::SetDagOp | Kind::SetDagOpName => return Ok(None),
            _ => {
                let Some(at) = self.argument_position(&dag, operands[1])? else {
                    return Ok(None);
                };
                match kind {
                    Kind::GetDagName => return Ok(Some(dag.names[at])),
                    Kind::GetDagArg => {
                        let fits = self.store.converts(values.ty(dag.values[at]), ty);
                        return Ok(Some(if fits { dag.values[at] } else { Id::UNSET }));
                    }
                    Kind::SetDagArg => dag.values[at] = last,
                    _ => dag.names[at] = if values.is_text(last) { last } else { Id::UNSET },
                }
            }
        }
        self.make_dag(&dag.values, &dag.names).map(Some)
    }

    /// The argument that an index or a name picks; none if the key is not known yet.
    fn argument_position(&self, dag: &Parts, key: Id) -> Outcome<Option<usize>> {
        let values = &self.store.values;
        let names = &dag.names[..dag.names.len() - 1];
        if let Some(index) = values.as_int(key) {
            let found = usize::try_from(index).ok().filter(|&at| at < names.len());
            let message = || format!("there is no argument {index} in a dag of {}", names.len());
            return found.map(Some).ok_or_else(|| Fault::undefined(message()));
        }
        let Some(key) = values.as_text(key) else {
            return Ok(None);
        };
        names.iter().position(|&name| values.as_text(name) == Some(key)).map(Some).ok_or_else(
            || {
                let known = names.iter().filter_map(|&name| values.as_text(name));
                self.unknown(format!("the dag has no argument named `{key}`"), key, known)
            },
        )
    }

    fn join(&mut self, mut left: Parts, right: Id) -> Folded {
        let Some(mut right) = self.parts(right) else {
            return Ok(None);
        };
        let (first, name) =
            (left.values.pop().unwrap_or_default(), left.names.pop().unwrap_or_default());
        let at = right.values.len() - 1;
        let second = right.values[at];
        let is_known = |it: Id| matches!(self.store.values.kind(it), Kind::Def | Kind::Unset);
        if !is_known(first) || !is_known(second) {
            return Ok(None);
        } else if first != Id::UNSET && second != Id::UNSET && first != second {
            let (first, second) = (self.store.show(first), self.store.show(second));
            let message = format!("`!con` needs one operator, but has `{first}` and `{second}`");
            return Err(Fault::undefined(message));
        }
        if first != Id::UNSET {
            right.values[at] = first;
        }
        if name != Id::UNSET {
            right.names[at] = name;
        }
        left.values.extend(right.values);
        left.names.extend(right.names);
        self.make_dag(&left.values, &left.names).map(Some)
    }

    fn dag_of_lists(&mut self, operator: Id, arguments: Id, names: Id) -> Folded {
        let store = &self.store.values;
        let (mut values, mut labels) = match (store.as_list(arguments), store.as_list(names)) {
            (Some(values), Some(labels)) if values.len() == labels.len() => {
                (values.to_vec(), labels.to_vec())
            }
            (Some(values), None) if names == Id::UNSET => {
                (values.to_vec(), vec![Id::UNSET; values.len()])
            }
            (None, Some(labels)) if arguments == Id::UNSET => {
                (vec![Id::UNSET; labels.len()], labels.to_vec())
            }
            _ => return Ok(None),
        };
        if labels.iter().any(|&label| label != Id::UNSET && !store.is_text(label)) {
            return Ok(None);
        }
        values.push(operator);
        labels.push(Id::UNSET);
        self.make_dag(&values, &labels).map(Some)
    }
}
