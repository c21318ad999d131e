class Register<int number> { int Width = 32; int Number = numbr; }
def R0 : Registr<0>;
def R1 : Register<1> { let Widht = 64; }
def R2 : Register<nomber = 2>;
def Sum { int n = !ad(1, 2); }
def Good { int Width = 1; }
def Use { int w = Good.width; Register r = Register; }
defm M : Register<1>;
