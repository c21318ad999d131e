class Op<string text, int width> { string Text = text; int Width = width; bit Fast = 0; }
class Marked { bit Mark = 1; }

multiclass Forms<string text, int width = 32> {
  def rr : Op<text # ".r", width>;
  let Fast = 1 in def ri : Op<text # ".i", width>;
  def Not#NAME : Op<NAME, 0>;
  if !eq(width, 64) then def q : Op<text, width>;
}
multiclass Sizes<list<int> widths> : Forms<"base"> {
  foreach width = widths in defm _#width : Forms<"w" # width, width>;
}
multiclass Alias : Forms<"alias">;

defm ADD : Sizes<[64]>;
let Width = 1 in defm SUB : Alias, Marked;
defm "" : Forms<"bare">;
