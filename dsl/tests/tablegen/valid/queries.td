class Animal;
class Bird : Animal;
def bird10 : Bird;
def bird9 : Bird;
def cat : Animal;
class Ask<Animal a, string name, int maybe = 0> {
  list<int> kinds = [!isa<Bird>(a), !isa<Animal>(a), !isa<string>(a)];
  list<int> found = [!exists<Bird>(name), !exists<Animal>("absent"), !exists<Animal>(NAME)];
  list<int> set = [!initialized(maybe), !initialized(a)];
  Animal looked_up = !cast<Animal>(name);
  list<Animal> all = !instances<Animal>();
  list<Animal> some = !instances<Animal>("[0-9]$");
}
def first : Ask<bird9, "cat", ?>;
def second : Animal, Ask<cat, "bird9">;
