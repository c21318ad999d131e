//! Mistakes in dialects: E0200 to E0299.

codes! {
    INVALID_NAME = "E0200": "MLIR could not read this name back.

A dialect's name is a letter or `_`, then letters, digits, `_` and `$`. A mnemonic may hold dots
too. A parameter needs a name, as in `\"int64_t\":$width`.";
    DUPLICATE = "E0201": "Two things that must differ have one name.

Within a dialect, no two attributes may share a mnemonic, and neither may two types. Operations, their
arguments and classes need names of their own too. The parameters of a definition must still differ as Rust
fields, so `$maxSize` clashes with `$max_size`. Hooks, their traits and the tables of dialects
must differ in Rust too.";
    INVALID_RUST = "E0202": "A Rust type, expression or path is not valid Rust.

Check the text after `rust:` in a parameter or a default, as in `\"rust:crate::Point\":$origin`,
and the right sides of `--map-type`, `--implements` and `--extern-dialect`.";
    INVALID_PARAMETER = "E0203": "A parameter is declared wrongly.

A parameter is declared by a string that names a C++ type, by an `AttrOrTypeParameter`, or by a
constraint such as `AnyType`. Its default must be a value of its type. Only an attribute can have a
self type, and it has at most one.";
    FORMAT_SYNTAX = "E0204": "An `assemblyFormat` does not follow the grammar of formats.

A format is made of literals in backticks, `$parameters`, the directives `params`, `struct(…)`,
`qualified(…)` and `custom<Name>(…)`, and optional groups `(…^ …)?`. A literal is one keyword or one
punctuation mark.";
    FORMAT_PARAMETERS = "E0205": "A format does not have each parameter exactly once.

Only optional parameters may be left out. A self type is written after the attribute, so it may be
left out too. `ref($name)` must come after the place where `$name` is parsed.";
    FORMAT_GROUP = "E0206": "The parser or the printer cannot decide whether an optional group is present.

Mark exactly one of its parameters with `^`, as in (`,` $width^)?. The group is printed when that
parameter is present, so every parameter in it must be optional. The group must start with a literal,
or with something that parses a parameter, so that the parser can look for it.";
    FORMAT_CHOICE = "E0207": "A definition does not have exactly one way to be written.

A definition with a mnemonic and parameters needs `assemblyFormat` or `hasCustomAssemblyFormat`, but
not both. A definition with either of them needs a mnemonic.";
    FORMAT_BRACKETS = "E0208": "The brackets of a format do not pair up.

MLIR finds the end of an attribute or a type by counting `<>`, `()`, `[]` and `{}`, before the
dialect reads any of it.";
    INVALID_ENUM = "E0209": "An enum's cases cannot all be stored, printed and read back.

Each case needs a name and a keyword of its own, and a value that fits the enum's width. In an
integer enum, no two cases may share a value. A bit enum's separator must be `|` or `,`, with any
spaces around it.";
    INVALID_INTERFACE = "E0210": "A definition cannot have an interface that it lists.

An attribute can list only an `AttrInterface`, and a type only a `TypeInterface`. The bases of an
interface must be of the same kind.

`TypedAttrInterface` needs something that gives the type: a parameter named `$type`, a self type, or
a `getType` in `extraClassDeclaration`, which becomes a hook.";
    MISSING_TRAIT = "E0211": "A trait is listed without one that it depends on.

The trait that is needed must come earlier in the operation's list.";
    SPECULATION = "E0212": "An operation gives two answers to whether it may be speculated.

Keep one of `AlwaysSpeculatable`, which `Pure` includes, and `RecursivelySpeculatable`.";
    UNKNOWN_DIALECT = "E0213": "A dialect that was asked for is not defined.

`--dialect` takes the `name` field of a `Dialect`, from the file or from what it includes.";
    INVALID_SHAPE = "E0214": "An operation's operands, results, attributes, regions or successors are declared wrongly.

Each entry must be a constraint of the right kind, and an attribute needs a name. If two groups of
operands are `Variadic` or `Optional`, a trait must divide the values: `AttrSizedOperandSegments` or
`SameVariadicOperandSize`. Results have the same two traits. Only the last region or successor can be
variadic. A trait such as `AllTypesMatch` can name only what the operation has.";
}

lints! {
    AMBIGUOUS_FORMAT = "ambiguous-format", Warn: "MLIR's own code prints some value of this format as text that it does not parse back.

attrgen's code prints another text for such a value, or refuses the value if it has none. MLIR may
not read that other text.

There are four common causes:
- A list takes every comma after it, as in $sizes `,` $last. Put the list last, or in brackets.
- The parser enters an optional group whenever its first literal comes next, as in (`,` $a^)? `,` $b.
  Start the group with a literal that cannot follow it.
- An optional parameter is not printed when it has its default, but the parser still expects it. Put
  it in a group that starts with a literal, or give it a `std::optional` type.
- An attribute takes a `: type` that follows it, as in $value `:` $type. Put it in brackets.";
    UNPRINTED_PARAMETER = "unprinted-parameter", Deny: "A format leaves out an optional parameter, so its value is lost in printing.

Put it in the format. If you allow this lint, `new` refuses any value of it but the default.";
    UNQUOTED_STRING = "unquoted-string", Warn: "MLIR prints a plain C++ string without quotes, and parses it with them.

attrgen prints the quotes, so its text differs from MLIR's. With `StringRefParameter`, both print
the quotes.";
    OVERLAPPING_BITS = "overlapping-bits", Warn: "Two cases of a bit enum have the same bits.

Both keywords are printed, whichever of them was parsed. To give several bits one name, use a group
such as `I32BitEnumAttrCaseGroup`.";
    CONTRADICTORY_EFFECTS = "contradictory-effects", Warn: "An operation is said to have no memory effect, and has one.

`Pure` includes `NoMemoryEffect`. The effect wins, so the table does not call the operation pure.";
    UNTYPED_CONSTANT = "untyped-constant", Allow: "A `ConstantLike` operation holds an attribute that has no type.

Folding it then loses the type. Give the attribute `TypedAttrInterface`.";
    UNMAPPED_TYPE = "unmapped-type", Warn: "A parameter's C++ type has no Rust counterpart, so a hook has to name one.

The hooks of its definition get an associated type. To use one Rust type everywhere, pass
`--map-type Point=crate::Point`. With `--no-hooks`, such a parameter is kept as text.";
    UNTESTED_CONSTRAINT = "untested-constraint", Warn: "Only C++ can test a constraint, and its definition has no hooks.

Values that MLIR refuses are then accepted. With `--hooks-for NAME`, you write the test in `verify`.";
    UNTYPED_METHOD = "untyped-method", Warn: "A method is left out of an interface's trait.

One of its C++ types has no Rust counterpart, or an earlier method has the same name. Map the type
with `--map-type CPP=RUST`.";
    UNPARSED_DEFINITION = "unparsed-definition", Warn: "An attribute or a type has no mnemonic, so only its dialect's C++ can parse it.

Its values have no text, so printing one panics. Give it a mnemonic and a format, or read its text
in a hook: `Context::on_unknown_attribute` and `on_unknown_type` set one. Otherwise
`Context::allow_unregistered` keeps the text as an opaque value.";
    UNDEFINED_CLASS = "undefined-class", Warn: "An operation uses an attribute or a type of its own dialect that the file does not define.

The generated code refuses its text. Most often another `.td` file of the dialect defines it: write a
file that includes both, and name the dialect with `--dialect`. If only C++ defines it, read it with
`Context::on_unknown_attribute` or `on_unknown_type`.";
    UNUSED_OPTION = "unused-option", Warn: "An option names something that the input does not have or use.

The name is most likely misspelt. This covers `--map-type`, `--hooks-for`, `--implements` and
`--extern-dialect`.";
    NOTHING_CHOSEN = "nothing-chosen", Warn: "A file only includes its dialects, so none is generated.

By default, a dialect is generated only if the file itself defines one of its attributes, types or
operations. Name others with `--dialect NAME`, or with `dialect = \"NAME\"` in a macro.";
}
