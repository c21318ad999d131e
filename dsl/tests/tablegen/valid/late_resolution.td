class Area {
  int width = 2;
  int height = width;
  int area = !mul(width, height);
  int margin = ?;
  field int open = !add(area, margin);
}
def square : Area { let width = 5; }
def oblong : Area { let height = 3; let margin = 1; }

class Node { Node self = !cast<Node>(NAME); }
def by_cast : Node;
def by_name : Node { let self = by_name; }
def : Node;
