// In sorted order, the beginnings of a name are exactly what is left on the stack.
function solution(names) {
  const stack = [];
  let best = [];
  for (const name of [...names].sort()) {
    while (stack.length > 0 && !name.startsWith(stack.at(-1))) stack.pop();
    stack.push(name);
    if (stack.length >= best.length) best = [...stack];
  }
  return best;
}
