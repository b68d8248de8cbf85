// Runs a JavaScript submission: a function in a new context for each case, or a program once.
"use strict";
const { readFileSync, readSync, writeSync } = require("fs");
const { dirname } = require("path");
const { inspect, types } = require("util");
const vm = require("vm");
const { CannotLoad, Loans, Submission } = require("./loader.js");
const { answerOf, decode } = require("./values.js");

const [GO, DONE, REQUEST, REPLY] = [3, 4, 5, 6];
const [file, name, memoryLimit, ...programArguments] = process.argv.slice(2);
const now = process.hrtime.bigint;
const exit = process.exit.bind(process);
const submission = new Submission(file, name);
const getParser = new vm.Script("JSON.parse");
const residentAtStart = process.resourceUsage().maxRSS * 1024;

function send(line) {
  const data = Buffer.from(`${line}\n`);
  for (let sent = 0; sent < data.length; ) sent += writeSync(REPLY, data, sent);
}

function sendFault(error) {
  let summary = types.isNativeError(error) ? `${error.name}: ${error.message}` : `uncaught ${inspect(error)}`;
  let fault = "error";
  if (error instanceof CannotLoad) [fault, summary] = ["compile", error.message];
  else if (/^RangeError: Maximum call stack/.test(summary)) [fault, summary] = ["stack", `stack overflow (${summary})`];
  else if (/^RangeError: Array buffer allocation failed/.test(summary)) fault = "memory";
  const frames = String(error?.stack).split("\n").filter((line) => /^\s+at /.test(line) && line.includes(dirname(file)));
  const trace = [...new Set(frames)].map((line) => line.trim().replace("file://", "")).join("\n");
  send(JSON.stringify({ fault, summary: summary.slice(0, 2000), trace }));
}

// V8 limits its heap, but not the memory behind typed arrays and buffers.
function checkMemory() {
  if (process.resourceUsage().maxRSS * 1024 - residentAtStart <= memoryLimit) return;
  if (require("v8").getHeapStatistics().external_memory > memoryLimit) {
    send(JSON.stringify({ fault: "memory", summary: "typed arrays or buffers", trace: "" }));
  }
}

async function runCase(context) {
  let since = now();
  const parse = getParser.runInContext(context);
  const calls = readFileSync(REQUEST, "latin1").split("\n").slice(0, -1).map((line) => decode(line, parse));
  let aside = now() - since;
  const { find } = await submission.load(context);
  const replies = [];
  for (const args of calls) {
    const solution = find();
    const before = now();
    const start = now();
    let value = solution(...args);
    if (types.isPromise(value)) value = await value;
    since = now();
    const answer = answerOf(value);
    replies.push(`{${answer},"ns":${since - start},"clock":${start - before},"aside":${aside + now() - since}}`);
    aside = 0n;
  }
  send(replies.join("\n"));
  checkMemory();
}

function waitForGo() {
  if (readSync(GO, Buffer.alloc(1)) === 0) exit(0);
}

async function serveFunction() {
  writeSync(DONE, "ready\n");
  for (;;) {
    const loans = new Loans();
    const context = submission.newContext(loans);
    waitForGo();
    await runCase(context).catch(sendFault);
    await new Promise(setImmediate); // Promises that it left running are part of this case.
    const isReusable = loans.areIntact && !process.getActiveResourcesInfo().some((kind) => /Time|Req/.test(kind));
    writeSync(DONE, `done 0 -1 -1 ${Number(isReusable)}\n`);
  }
}

function runProgram() {
  writeSync(DONE, "ready\n");
  waitForGo();
  if (submission.syntaxError) throw submission.syntaxError;
  process.argv = [process.execPath, file, ...programArguments];
  process.on("exit", checkMemory);
  if (submission.isModule) {
    submission.linkModule(submission.newContext(new Loans())).then(() => import(require("url").pathToFileURL(file)));
  } else {
    require("module").runMain(file);
  }
}

process.on("uncaughtException", (error) => {
  if (process.listenerCount("uncaughtException") > 1) return; // The submission handles its own.
  sendFault(error);
  exit(1);
});
if (name) serveFunction();
else runProgram();
