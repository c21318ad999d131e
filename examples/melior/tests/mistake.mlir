func.func @main(%n: i64) -> i64 {
  %0 = "fixed.truncate"(%n) : (i64) -> i64
  return %0 : i64
}
