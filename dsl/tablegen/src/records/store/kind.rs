//! The kinds of value, operators included.

/// What a value is. Where a kind uses its node's `detail` or a fixed order of operands, it says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Unset,
    Bit,
    /// An integer that is too wide to stand in its id.
    Int,
    String,
    Code,
    /// The operands are the bits, lowest first.
    Bits,
    List,
    /// The arguments and then the operator; `detail` is a list of their names, `?` for none.
    Dag,
    /// `detail` is the record.
    Def,
    /// `detail` is the name.
    Variable,
    /// The name of an anonymous record, which may yet be renumbered; `detail` is the number.
    Anonymous,
    /// `detail` is the position.
    BitOf,
    /// `detail` is the field's name.
    FieldOf,
    /// `Class<arguments>` that waits for its arguments; `detail` is the class.
    Instance,
    /// An argument of an `Instance` that was given by name; `detail` is the parameter's full name.
    Named,
    Element,
    Slice,
    /// `a...b` in a subscript.
    Interval,

    Add,
    And,
    Cast,
    Con,
    /// Conditions and values in turn.
    Cond,
    MakeDag,
    Div,
    Empty,
    Eq,
    /// `detail` is the type asked for, as with `Instances` and `IsA`.
    Exists,
    /// The list and the body; `detail` is the variable's name, as with `Foreach` and `Sort`.
    Filter,
    Find,
    /// As written: start, list, the two variables' names, body.
    Foldl,
    Foreach,
    Ge,
    GetDagArg,
    GetDagName,
    GetDagOp,
    GetDagOpName,
    Gt,
    Head,
    If,
    Initialized,
    Instances,
    Interleave,
    IsA,
    Le,
    ListConcat,
    ListFlatten,
    ListRemove,
    ListSplat,
    LogTwo,
    Lt,
    Match,
    Mul,
    Ne,
    Not,
    Or,
    Range,
    Repr,
    SetDagArg,
    SetDagName,
    SetDagOp,
    SetDagOpName,
    Shl,
    Size,
    Sort,
    Sra,
    Srl,
    StrConcat,
    Sub,
    Subst,
    Substr,
    Tail,
    ToLower,
    ToUpper,
    Xor,
}

/// An operator that is written with `!`.
pub struct Operator {
    pub name: &'static str,
    pub kind: Kind,
    pub fewest_operands: usize,
    pub most_operands: usize,
}

const MANY: usize = usize::MAX;

const fn row(name: &'static str, kind: Kind, fewest: usize, most: usize) -> Operator {
    Operator { name, kind, fewest_operands: fewest, most_operands: most }
}

/// Sorted by name.
pub const OPERATORS: &[Operator] = &[
    row("add", Kind::Add, 2, MANY),
    row("and", Kind::And, 2, MANY),
    row("cast", Kind::Cast, 1, 1),
    row("con", Kind::Con, 2, MANY),
    row("cond", Kind::Cond, 1, MANY),
    row("dag", Kind::MakeDag, 3, 3),
    row("div", Kind::Div, 2, 2),
    row("empty", Kind::Empty, 1, 1),
    row("eq", Kind::Eq, 2, 2),
    row("exists", Kind::Exists, 1, 1),
    row("filter", Kind::Filter, 3, 3),
    row("find", Kind::Find, 2, 3),
    row("foldl", Kind::Foldl, 5, 5),
    row("foreach", Kind::Foreach, 3, 3),
    row("ge", Kind::Ge, 2, 2),
    row("getdagarg", Kind::GetDagArg, 2, 2),
    row("getdagname", Kind::GetDagName, 2, 2),
    row("getdagop", Kind::GetDagOp, 1, 1),
    row("getdagopname", Kind::GetDagOpName, 1, 1),
    row("gt", Kind::Gt, 2, 2),
    row("head", Kind::Head, 1, 1),
    row("if", Kind::If, 3, 3),
    row("initialized", Kind::Initialized, 1, 1),
    row("instances", Kind::Instances, 0, 1),
    row("interleave", Kind::Interleave, 2, 2),
    row("isa", Kind::IsA, 1, 1),
    row("le", Kind::Le, 2, 2),
    row("listconcat", Kind::ListConcat, 2, MANY),
    row("listflatten", Kind::ListFlatten, 1, 1),
    row("listremove", Kind::ListRemove, 2, 2),
    row("listsplat", Kind::ListSplat, 2, 2),
    row("logtwo", Kind::LogTwo, 1, 1),
    row("lt", Kind::Lt, 2, 2),
    row("match", Kind::Match, 2, 2),
    row("mul", Kind::Mul, 2, MANY),
    row("ne", Kind::Ne, 2, 2),
    row("not", Kind::Not, 1, 1),
    row("or", Kind::Or, 2, MANY),
    row("range", Kind::Range, 1, 3),
    row("repr", Kind::Repr, 1, 1),
    row("setdagarg", Kind::SetDagArg, 3, 3),
    row("setdagname", Kind::SetDagName, 3, 3),
    row("setdagop", Kind::SetDagOp, 2, 2),
    row("setdagopname", Kind::SetDagOpName, 2, 2),
    row("shl", Kind::Shl, 2, 2),
    row("size", Kind::Size, 1, 1),
    row("sort", Kind::Sort, 3, 3),
    row("sra", Kind::Sra, 2, 2),
    row("srl", Kind::Srl, 2, 2),
    row("strconcat", Kind::StrConcat, 2, MANY),
    row("sub", Kind::Sub, 2, 2),
    row("subst", Kind::Subst, 3, 3),
    row("substr", Kind::Substr, 2, 3),
    row("switch", Kind::Cond, 2, MANY),
    row("tail", Kind::Tail, 1, 1),
    row("tolower", Kind::ToLower, 1, 1),
    row("toupper", Kind::ToUpper, 1, 1),
    row("xor", Kind::Xor, 2, MANY),
];

impl Operator {
    pub fn named(name: &str) -> Option<&'static Self> {
        OPERATORS
            .binary_search_by_key(&name, |operator| operator.name)
            .ok()
            .map(|at| &OPERATORS[at])
    }
}

impl Kind {
    /// The operator's name without its `!`; empty for the other kinds.
    pub fn name(self) -> &'static str {
        OPERATORS.iter().find(|operator| operator.kind == self).map_or("", |operator| operator.name)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn operators_are_sorted() {
        assert!(super::OPERATORS.is_sorted_by_key(|operator| operator.name));
    }
}
