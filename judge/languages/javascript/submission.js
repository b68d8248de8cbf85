// Loads a submission anew for each case, with Node's own loaders.
"use strict";
const { readFileSync } = require("fs");
const Module = require("module");
const { pathToFileURL } = require("url");
const { candidatesOf, syntaxErrorIn } = require("./source.js");

const LEAVE_THINGS_RUNNING = /^(node:)?(child_process|cluster|worker_threads|net|readline)/;

class CannotLoad extends Error {}

class Submission {
  loads = 0;

  constructor(file, name, realm, importModule) {
    Object.assign(this, { file, name, realm, importModule });
    this.source = readFileSync(file, "utf8").replace(/^#!/, "//");
    this.isModule = file.endsWith(".mjs");
    this.syntaxError = this.isModule ? undefined : syntaxErrorIn(this.source, file);
    // What a module imports is not lent through `require`, so changes to it would go unseen.
    if (/\bimport\s*[({*"']|^\s*import\s/m.test(this.source)) realm.isSpoiled = true;
  }

  loadScript() {
    const module = new Module(this.file);
    module.filename = this.file;
    module.paths = [];
    module.require = (name) => {
      if (LEAVE_THINGS_RUNNING.test(name) || name.startsWith(".")) this.realm.isSpoiled = true;
      return this.realm.watch(Module.prototype.require.call(module, name));
    };
    // In a function of its own, the file may declare a `module` or an `exports`. Its lines keep their numbers.
    const wrapped = `return (function () {${this.source}\n;return ${candidatesOf(this.name)};}).call(this);`;
    const [own, Solution] = module._compile(wrapped, this.file);
    return { own, Solution, exported: module.exports };
  }

  async loadModule() {
    const namespace = await this.importModule(`${pathToFileURL(this.file)}?case=${++this.loads}`);
    const [own, Solution] = namespace.judge_candidates;
    return { own, Solution, exported: namespace[this.name] ?? namespace.default };
  }

  // Runs the file's top level, and returns what gives the function to call.
  async load() {
    if (this.syntaxError) throw new CannotLoad(this.syntaxError);
    const { own, Solution, exported } = this.isModule ? await this.loadModule() : this.loadScript();
    const found = [own, exported?.[this.name], exported === Solution ? null : exported];
    const callable = found.find((candidate) => typeof candidate === "function");
    if (callable) return { find: () => callable };
    const method = Solution?.prototype?.[this.name];
    if (method) return { find: () => method.bind(new Solution()) };
    const declarations = /^(?:export )?(?:async )?(?:function\*?|const|let|var|class) +(?!judge_)([^\s(={[]+)/gm;
    const names = [...this.source.matchAll(declarations)].map((match) => match[1]).join(", ") || "none";
    throw new CannotLoad(`no function named ${this.name}; the file defines ${names}`);
  }
}

module.exports = { CannotLoad, Submission };
