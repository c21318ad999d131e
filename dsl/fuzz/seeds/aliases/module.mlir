// #no = 1
!word = i32
!row = memref<2x!word, #far.space<shared>>
#pair = [1 : !word, {a = !row}, distinct[0]<unit>]
#kept = #far.box<#pair, "#pair"> : !word
memref.global @g : !row = dense<0>
func.func @f() { "x.y"() {s = "#no = {"} : () -> !word loc(#late) }
#file = loc("a":1:2)
#late = loc(fused<#kept>[callsite(#file at #file)])
#twice = [#pair, #pair, dense<[1, 2]> : tensor<2x!word>]
