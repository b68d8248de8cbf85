// Loads a submission into a new context, and notices when it changes what contexts share.
"use strict";
const fs = require("fs");
const { createRequire } = require("module");
const path = require("path");
const vm = require("vm");

// prettier-ignore
const NODE_GLOBALS = [
  "process", "Buffer", "URL", "URLSearchParams", "TextEncoder", "TextDecoder", "performance", "structuredClone",
  "queueMicrotask", "setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate",
  "atob", "btoa", "crypto", "AbortController",
];
const LEAVE_THINGS_RUNNING = /^(node:)?(child_process|cluster|worker_threads|net|readline)/;

class CannotLoad extends Error {}

function snapshot(object) {
  const owners = [object, object.prototype, object.env].filter((owner) => owner instanceof Object);
  return owners.flatMap((owner) =>
    Reflect.ownKeys(owner).flatMap((key) => [key, Object.getOwnPropertyDescriptor(owner, key).value]),
  );
}

// Node's own objects, lent to one case.
class Loans {
  before = new Map();
  isSpoiled = false;

  lend(object) {
    if (object instanceof Object && !this.before.has(object)) this.before.set(object, snapshot(object));
    return object;
  }

  get areIntact() {
    const isIntact = ([object, before]) => {
      const after = snapshot(object);
      return after.length === before.length && after.every((item, i) => Object.is(item, before[i]));
    };
    return !this.isSpoiled && [...this.before].every(isIntact);
  }
}

class Submission {
  constructor(file, name) {
    Object.assign(this, { file, name, require: createRequire(file) });
    this.source = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
    const ifDefined = (word) => `typeof ${word} === "undefined" ? undefined : ${word}`;
    this.candidates = `[${ifDefined(name || "undefined")}, ${ifDefined("Solution")}]`;
    try {
      vm.compileFunction(this.source, [], { filename: file });
      const wrapped = `(function () {\n${this.source}\n;return ${this.candidates};})`;
      this.script = new vm.Script(wrapped, { filename: file, lineOffset: -1 });
    } catch (error) {
      this.isModule = /^\s*(import|export)\b/m.test(this.source) || /\bawait\b/.test(error.message);
      if (!this.isModule) this.syntaxError = new CannotLoad(error.stack.split("\n    at ")[0].replace(/\n\n/, "\n"));
    }
  }

  newContext(loans) {
    // An ordinary context intercepts every use of a global, which is many times slower.
    const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? {});
    for (const name of NODE_GLOBALS) {
      const set = (value) => Object.defineProperty(context, name, { value, writable: true });
      Object.defineProperty(context, name, { configurable: true, get: () => loans.lend(globalThis[name]), set });
    }
    const require = (name) => {
      loans.isSpoiled ||= LEAVE_THINGS_RUNNING.test(name) || name.startsWith(".");
      return loans.lend(this.require(name));
    };
    const module = { exports: {} };
    const given = { require: Object.assign(require, { main: {} }), module, exports: module.exports };
    const place = { __filename: this.file, __dirname: path.dirname(this.file) };
    return Object.assign(context, given, place, { console: Object.create(console), global: context });
  }

  async linkModule(context) {
    const source = `${this.source}\n;export const __candidates = ${this.candidates};`;
    let module;
    try {
      module = new vm.SourceTextModule(source, { context, identifier: this.file });
    } catch (error) {
      // Only Node's own check tells the line.
      const check = ["--check", "--input-type=module"];
      const { stderr } = require("child_process").spawnSync(process.execPath, check, { input: this.source });
      const line = /^\[stdin\]:(\d+)/.exec(stderr ?? "")?.[1] ?? 1;
      throw new CannotLoad(`${this.file}:${line}: ${error}`);
    }
    await module.link((specifier) => {
      const imported = context.require(specifier);
      const all = { ...imported, default: imported };
      const fill = () => Object.keys(all).forEach((key) => synthetic.setExport(key, all[key]));
      const synthetic = new vm.SyntheticModule(Object.keys(all), fill, { context });
      return synthetic;
    });
    return module;
  }

  // Runs the file's top level, and returns what gives the function to call.
  async load(context) {
    if (this.syntaxError) throw this.syntaxError;
    let own, Solution, exported;
    if (this.isModule) {
      const module = await this.linkModule(context);
      await module.evaluate();
      [own, Solution] = module.namespace.__candidates;
      exported = module.namespace[this.name] ?? module.namespace.default;
    } else {
      [own, Solution] = this.script.runInContext(context).call(context.exports);
      exported = context.module.exports;
    }
    const found = [own, exported?.[this.name], exported === Solution ? null : exported];
    const callable = found.find((candidate) => typeof candidate === "function");
    if (callable) return { find: () => callable };
    const method = Solution?.prototype?.[this.name];
    if (method) return { find: () => method.bind(new Solution()) };
    const defined = [...this.source.matchAll(/^(?:export )?(?:async )?(?:function\*?|const|let|var|class) +([^\s(={[]+)/gm)];
    const names = defined.map((match) => match[1]).join(", ") || "none";
    throw new CannotLoad(`no function named ${this.name}; the file defines ${names}`);
  }
}

module.exports = { CannotLoad, Loans, Submission };
