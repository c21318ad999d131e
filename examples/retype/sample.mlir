// A row of f32 goes through a queue.
!row = tensor<2xf32>
#ones = dense<1.0> : !row

func.func @fill(%queue: !queue.fifo<8 of !row>, %pool: !heap.pool<i8>) -> index {
  %row = "arith.constant"() {value = #ones, note = "f32"} : () -> !row
  %size = "queue.push"(%queue, %row) : (!queue.fifo<8 of !row>, !row) -> index
  return %size : index
}
