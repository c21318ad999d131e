include "mlir/Dialect/Absent.td"
