// Bakeoff's worker for JavaScript snippets. FunctionWorker.java describes what it is asked.
'use strict';
const fs = require('node:fs');
const { load, loadedFiles } = require('./modules.js');
const { Channel, compilerNanos, sampler } = require('./protocol.js');
const { SOURCE_NAME, assemble, firstMistake } = require('./snippet.js');

const GLOBALS = new Set(Object.getOwnPropertyNames(globalThis));
const clock = process.hrtime.bigint;
const sink = { value: null, numbers: new Float64Array(1) };

/**
 * Each call compiles the loops anew, so that V8 sees one target at their call and can inline it.
 * A number goes into a typed array, since storing it anywhere else would allocate.
 */
function compileLoop(hasEach, eachAwaits, resultAwaits) {
  const call = `const result = ${resultAwaits ? 'await ' : ''}call();
    if (typeof result === 'number') sink.numbers[0] = result; else sink.value = result;`;
  const body = hasEach
    ? `let inside = 0;
      for (let i = 0; i < calls; i++) {
        const call = ${eachAwaits ? 'await ' : ''}prepare();
        const start = clock();
        ${call}
        inside += Number(clock() - start);
      }
      return inside;`
    : `const call = only, start = clock();
      for (let i = 0; i < calls; i++) { ${call} }
      return Number(clock() - start);`;
  const kind = eachAwaits || resultAwaits ? 'async function' : 'function';
  return new Function('clock', 'sink', 'prepare', 'only',
    `return ${kind} timedCalls(calls) { ${body} }\n//# sourceURL=${__filename}`).bind(null, clock, sink);
}

class Server {
  constructor(request, evaluate) {
    this.request = request;
    this.evaluate = evaluate;
    this.program = assemble(request);
    this.channel = new Channel(3, 4);
    sampler?.describeWorker({ snippet: SOURCE_NAME, places: this.program.places });
  }

  fail(cause, stack = '') {
    const own = new RegExp(`${SOURCE_NAME}:(\\d+):\\d+`);
    const frames = String(stack).split('\n').map((line) => line.trim())
      .filter((line) => line.startsWith('at ') && !/node:|\[eval]/.test(line))
      .filter((line) => !line.includes(__dirname))
      .map((line) => line.replace(own, (all, number) => this.program.places[number - 1] ?? all));
    this.channel.answer('failed', { reason: cause.slice(0, 2000), frames });
    this.end(1);
  }

  end(code) {
    this.ending = true;
    process.exit(code);
  }

  async serve() {
    process.on('uncaughtException', (error) => this.fail(String(error), error?.stack));
    process.on('beforeExit', () => this.fail('it awaits a promise that nothing will settle'));
    process.on('exit', (code) => {
      if (!this.ending) {
        this.fail(`it exited with code ${code}`, new Error().stack);
      }
    });
    try {
      for (const [word, rest] of this.channel) {
        const [first, ...others] = rest.split(' ');
        this.channel.answer(word, await this[word](first, others.join(' ')));
        // This lets a rejection that nobody handles show, before the next request is waited for.
        await new Promise(setImmediate);
      }
    } catch (error) {
      this.fail(String(error), error?.stack);
    }
    this.end(0);
  }

  async init() {
    Object.assign(this, await load(this.program, this.evaluate));
    this.only = this.request.each ? null : this.prepare();
  }

  /** Calls it once. The first call shows whether its result has to be awaited. */
  callOnce(call) {
    const result = call();
    this.resultAwaits ??= typeof result?.then === 'function';
    return result;
  }

  async call() {
    await this.callOnce(this.only ?? await this.prepare());
  }

  async time(operation, calls) {
    const loop = operation === 'empty' ? this.emptyLoop() : this.callLoop();
    const start = clock();
    const nanos = await loop(Number(calls));
    sink.value = null;
    return { nanos, nanos_in_all: Number(clock() - start) };
  }

  callLoop() {
    this.loop ??= compileLoop(!this.only, this.program.eachAwaits, this.resultAwaits)(
      this.prepare, this.only);
    return this.loop;
  }

  emptyLoop() {
    const nothing = () => 0;
    this.empty ??= compileLoop(!this.only, false, this.resultAwaits)(() => nothing, nothing);
    return this.empty;
  }

  state() {
    // What is awaited may be done by Node's pool of threads.
    return { compiler_nanos: compilerNanos(), helpers: Boolean(this.resultAwaits) };
  }

  async renew() {
    this.renewed = this.only ?? await this.prepare();
  }

  async keep() {
    const start = clock();
    const result = this.callOnce(this.renewed);
    this.result = this.resultAwaits ? await result : result;
    const nanos = Number(clock() - start);
    const lazy = require('./values.js').lazyKind(this.result, this.resultAwaits);
    return { lazy, nanos };
  }

  /** A scope cannot be listed, so each word of --init is tried as a variable's name. */
  variables() {
    const words = new Set(this.request.init.flatMap((part) => part.text.match(/[\w$]+/g) ?? []));
    return [...words].flatMap((word) => {
      try {
        const value = this.read(word);
        const isNodes = word === 'arguments' || (GLOBALS.has(word) && value === globalThis[word]);
        return isNodes ? [] : [[word, value]];
      } catch {
        return []; // The word is no variable.
      }
    });
  }

  look(mostParts, file) {
    this.inputs ??= new (require('./inputs.js').Inputs)(() => this.variables(), Number(mostParts));
    fs.writeFileSync(file, this.inputs.look().join('\n'));
  }

  disturb(number) {
    this.inputs.disturb(Number(number));
  }

  async watch() {
    const prepare = () => this.only ?? this.prepare();
    return { pending: await require('./pending.js').pendingWork(prepare, this.resultAwaits) };
  }

  loaded() {
    return { files: loadedFiles() };
  }

  write(mostValues, file) {
    let text;
    try {
      text = require('./values.js').toText(this.result, Number(mostValues));
    } catch (error) {
      return { problem: error.message };
    }
    fs.writeFileSync(file, text);
    return {};
  }
}

/** Answers "compile", which is all that a worker without a snippet of its own is asked. */
function checkSyntax() {
  const channel = new Channel(0, 1);
  for (const [word, code] of channel) {
    channel.answer(word,
      { version: `node ${process.versions.node}`, mistake: firstMistake(JSON.parse(code)) });
  }
}

/** "evaluate" comes from "node -e", so that the code's imports start from the working folder. */
module.exports = (evaluate, codeFile) => {
  if (codeFile) {
    new Server(JSON.parse(fs.readFileSync(codeFile, 'utf8')), evaluate).serve();
  } else {
    checkSyntax();
  }
};
