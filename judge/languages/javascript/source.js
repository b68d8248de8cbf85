// What can be told of a source without running it.
"use strict";
const vm = require("vm");

// Why it is no CommonJS script, if it is none.
function syntaxErrorIn(source, filename, parameters = []) {
  try {
    vm.compileFunction(source.replace(/^#!/, "//"), parameters, { filename });
    return undefined;
  } catch (error) {
    return error.stack.split("\n    at ")[0].replace(/\n\n/, "\n");
  }
}

// An expression to follow the source, which gives its function and its class Solution.
function candidatesOf(name) {
  const ifDefined = (word) => `typeof ${word} === "undefined" ? undefined : ${word}`;
  return `[${ifDefined(name)}, ${ifDefined("Solution")}]`;
}

module.exports = { candidatesOf, syntaxErrorIn };
