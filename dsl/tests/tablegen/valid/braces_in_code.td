def braces {
  code inner = [{ attrs = [{a = {b}}] }];
  code three = [{{{x}}}];
  code spaced = [{{x} }];
}
