defvar empty_branch = !match("a", "(a|)");
defvar second_repeat = !match("a", "a+?");
defvar large_count = !match("a", "a{256}");
