// Decimals as the parameters and results of a function: 100 times (n / 4 + 1 / 2).
!d = !fixed.decimal<2>

func.func private @quarter(%n: !d) -> !d {
  %four = "fixed.constant"() {value = #fixed.ratio<4> : !d} : () -> !d
  %0 = "fixed.div"(%n, %four) : (!d, !d) -> !d
  return %0 : !d
}

func.func @main(%n: i64) -> i64 {
  %half = "fixed.constant"() {value = #fixed.ratio<1 over 2> : !d} : () -> !d
  %hundred = "fixed.constant"() {value = #fixed.ratio<100> : !d} : () -> !d
  %0 = "fixed.from_int"(%n) : (i64) -> !d
  %1 = call @quarter(%0) : (!d) -> !d
  %2 = "fixed.add"(%1, %half) : (!d, !d) -> !d
  %3 = "fixed.mul"(%2, %hundred) : (!d, !d) -> !d
  %4 = "fixed.truncate"(%3) : (!d) -> i64
  return %4 : i64
}
