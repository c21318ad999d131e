// What a multiclass gives its parents keeps its own type, so -1 stays -1 and a misfit may pass.
multiclass Base<bits<5> code_, dag unused> {
  if !eq(code_, -1) then def _none; else def _some { bits<5> Code = code_; }
}
multiclass Without : Base<-1, "no dag">;
defm parent : Without;
defm direct : Base<-1, (?)>;
