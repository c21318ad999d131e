//! Mistakes in files, syntax and TableGen: E0001 to E0099.

codes! {
    UNREADABLE = "E0001": "A file is not text that attrgen can read.

Save it as UTF-8, or as UTF-16 with a byte order mark. A file may hold at most 256 MB.";
    SYNTAX = "E0002": "The text does not follow the grammar.

The message says what could have stood there. Reading goes on with the next statement.";
    LIMIT = "E0003": "The input is past one of attrgen's limits.

The message names the limit. They lie above anything real, so look for a recursion without an end
or a range that is far too long.";
}

lints! {}
