attrs Getter { nounwind nosync }
runtime Rt {
  fn first(object: ptr -> u64;
  fn second(object: ptr) -> with nounwind;
  fn third = unknown();
  foreach n = 3...0 in fn fourth#!div(6, n)();
  def NotHere;
}
fn outside();
multiclass M { profile inside; }
