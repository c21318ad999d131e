class C;
def "" : C;
def " a" : C;
def b : C;
