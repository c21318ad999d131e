def A {
  int x = 1;

def B : Absent;
let x = 1 in {
