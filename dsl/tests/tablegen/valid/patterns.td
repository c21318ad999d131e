def patterns {
  list<bit> starts = !foreach(text, ["add mul", "fmul"], !match(text, "[[:<:]]mul"));
  list<bit> ends = !foreach(text, ["add mul", "addi"], !match(text, "add[[:>:]]"));
  list<bit> elements = !foreach(text, ["-", "a", "."], !match(text, "[[.-.][=a=]]"));
}
