class Box<int n> { int value = n; }

// The first operand decides these, so each makes one record at once.
class Masked<int n> { Box none = Box<!and(0, n)>; Box all = Box<!or(-1, n)>; }
def masked : Masked<5>;
def later { Box box = Box<7>; }
