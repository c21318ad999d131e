class Span<int from = 0, int to = 9> { int length = !sub(to, from); }
def short : Span<"to" = 3>;
def mixed : Span<"to" = 8, from = 2>;
