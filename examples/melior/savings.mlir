// What 1,000 grows to in so many years, at 5 % a year.
!money = !fixed.decimal<6>

func.func @main(%years: i64) -> i64 {
  %start = "fixed.constant"() {value = #fixed.ratio<1000> : !money} : () -> !money
  %five = "fixed.constant"() {value = #fixed.ratio<5> : !money} : () -> !money
  %hundred = "fixed.constant"() {value = #fixed.ratio<100> : !money} : () -> !money
  %unused = "fixed.from_int"(%years) : (i64) -> !money
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %end = scf.for %year = %zero to %years step %one iter_args(%balance = %start) -> !money : i64 {
    %rate = "fixed.div"(%five, %hundred) : (!money, !money) -> !money
    %interest = "fixed.mul"(%balance, %rate) : (!money, !money) -> !money
    %next = "fixed.add"(%balance, %interest) : (!money, !money) -> !money
    scf.yield %next : !money
  }
  %whole = "fixed.truncate"(%end) : (!money) -> i64
  return %whole : i64
}
