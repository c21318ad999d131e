include "common.td"

def PoisonAttr : UB_Poison<[]>;
def PoisonOp : UB_Constant<PoisonAttr>;
