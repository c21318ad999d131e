//! Mistakes in files, syntax and TableGen: E0001 to E0099.

codes! {
    UNREADABLE = "E0001": "A file is not text that attrgen can read.

Save it as UTF-8, or as UTF-16 with a byte order mark. Bytes that are not valid in that encoding do
no harm in a comment. A file may hold at most 256 MB.";
    SYNTAX = "E0002": "The text does not follow the grammar.

The message says what could have stood there. Reading goes on with the next statement.";
    LIMIT = "E0003": "The input is past one of attrgen's limits.

The message names the limit. The limits are far above any real input, so look for a recursion without an end
or a range that is far too long.";
    INCLUDE = "E0004": "An included file cannot be found or read, or includes itself without end.

A file is sought beside the one that includes it, in the working directory and in each `-I` folder.
A file that is included more than once needs a guard of `#ifndef`, `#define` and `#endif`.";
    PREPROCESSOR = "E0005": "A preprocessor directive is malformed.

`#define`, `#ifdef` and `#ifndef` take one name, and stand on a line of their own. Each condition
has at most one `#else`, and ends with `#endif` in the same file.";
    UNKNOWN_NAME = "E0006": "A name is not that of any class, record, field, variable or operator.

In TableGen a name must be defined before it is used. `!cast<Class>(\"name\")` waits until the
record that holds it is complete.";
    REDEFINED = "E0007": "A name is defined twice.

Records, classes and multiclasses each need a name of their own. In a `foreach`, paste the loop's
variable into the name: `def R#i`. To change a field that exists, use `let`.";
    TYPE = "E0008": "A value is not of the type that its place needs.

`bit`, `bits` and `int` convert into each other where the value fits. A record fits each class that
it derives from, and a list fits where its elements do.";
    ARGUMENTS = "E0009": "A class, multiclass or operator is given too many arguments or too few.

A parameter without a default needs an argument. Arguments by position come first, then those by
name, as in `Class<1, width = 8>`.";
    INHERITANCE = "E0010": "A record derives from itself, or names a class that it has already.

If one parent derives from another, list only the derived one.";
    OPERATION = "E0011": "An operator has no result for these values.

Examples are a division by zero, a bit or a position that is out of range, and a `!cond` in which
no condition holds. To guard such an operator, put it in a branch of `!if`, `!cond` or `!switch`.";
    UNRESOLVED = "E0012": "A value is still not known when its record is complete.

It depends on a field that is `?` or on itself, or it does not fit its type. A field that is
declared with the keyword `field` may stay unresolved.";
    ASSERTION = "E0013": "The condition of an `assert` is false.

The message is the assertion's own. One in a class is checked for each record that derives from it.";
    NO_DIALECTS = "E0014": "A file defines a dialect, and the macros were built without dialects.

`default-features = false` on `attrgen-macros` leaves out the part of the compiler that reads ODS.
Turn on the feature `dialect`, there and on `attrgen-runtime`.";
}

lints! {
    DUMP = "dump", Warn: "A `dump` statement prints its message.

It is an aid for debugging; remove it when you are done.";
    PARENT_ARGUMENT = "parent-argument", Warn: "A multiclass gives its parent a value of another type than the parameter has.

LLVM 22 passes such a value on as it is, and later versions refuse it. attrgen passes it on too, so
that a file keeps its output, and gives an error where that would need a bit which the value lacks.";
    NOTHING_GENERATED = "nothing-generated", Warn: "A file has nothing that attrgen generates code for.

Sets, profiles and plain TableGen records give no output by themselves. Generate the file that has the
`runtime` or the dialect, or print the records with `attrgen records`.";
    INVALID_BYTES = "invalid-bytes", Deny: "A string has bytes that are not valid in the file's encoding.

Most likely the file was saved as Latin-1 or a Windows code page. attrgen does not guess which, so
a symbol or a text would come out with U+FFFD in their place. Save the file as UTF-8.";
}
