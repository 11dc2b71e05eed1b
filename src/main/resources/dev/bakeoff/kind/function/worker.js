// Bakeoff's worker for JavaScript snippets. FunctionWorker.java describes what it is asked.
'use strict';
const fs = require('node:fs');
const v8 = require('node:v8');
const { load, loadedFiles } = require('./modules.js');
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
    `return ${kind} (calls) { ${body} }\n//# sourceURL=${__filename}`).bind(null, clock, sink);
}

class Server {
  constructor(mark, request) {
    this.mark = mark;
    this.request = request;
    this.program = assemble(request);
    // Node makes its standard error non-blocking, so the same pipe is opened afresh.
    this.answers = fs.openSync('/dev/fd/4', 'w');
    this.codeBytes = 0;
    this.compilations = 0;
  }

  answer(...words) {
    fs.writeSync(this.answers, `\n${this.mark} ${words.join(' ')}\n`);
  }

  /** Waits without running the event loop, so that no timer fires during a rival's slice. */
  nextRequest() {
    this.buffer ??= Buffer.alloc(8192);
    let line = '';
    for (let length = 0; !line.endsWith('\n');) {
      const count = fs.readSync(3, this.buffer, length, this.buffer.length - length);
      length += count;
      line = count === 0 ? 'end\n' : this.buffer.toString('utf8', 0, length);
    }
    return line.slice(0, -1);
  }

  fail(cause, stack = '') {
    const own = new RegExp(`${SOURCE_NAME}:(\\d+):\\d+`);
    const frames = String(stack).split('\n').map((line) => line.trim())
      .filter((line) => line.startsWith('at ') && !/node:|\[eval]/.test(line))
      .filter((line) => !line.includes(__dirname))
      .map((line) => line.replace(own, (all, number) => this.program.places[number - 1] ?? all));
    this.answer('failed', JSON.stringify({ cause: cause.slice(0, 2000), frames }));
    this.end(1);
  }

  end(code) {
    this.ending = true;
    process.exit(code);
  }

  async serve(evaluate) {
    process.on('uncaughtException', (error) => this.fail(String(error), error?.stack));
    process.on('beforeExit', () => this.fail('it awaits a promise that nothing will settle'));
    process.on('exit', (code) => {
      if (!this.ending) {
        this.fail(`it exited with code ${code}`, new Error().stack);
      }
    });
    this.answer('started', process.pid, 1);
    try {
      Object.assign(this, await load(this.program, evaluate));
      this.only = this.request.each ? null : this.prepare();
      this.answer('ready');
      for (let line = this.nextRequest(); line !== 'end'; line = this.nextRequest()) {
        const [verb, count, ...file] = line.split(' ');
        this.answer(...await this[verb](Number(count), file.join(' ')));
        // This lets a rejection that nobody handles show, before the next request is waited for.
        await new Promise(setImmediate);
      }
    } catch (error) {
      this.fail(String(error), error?.stack);
    }
    this.end(0);
  }

  /** Calls it once. The first call shows whether its result has to be awaited. */
  callOnce(call) {
    const result = call();
    this.resultAwaits ??= typeof result?.then === 'function';
    return result;
  }

  async call() {
    await this.callOnce(this.only ?? await this.prepare());
    return ['called'];
  }

  time(calls) {
    this.loop ??= compileLoop(!this.only, this.program.eachAwaits, this.resultAwaits)(
      this.prepare, this.only);
    return timed(this.loop, calls);
  }

  empty(calls) {
    const nothing = () => 0;
    this.emptyLoop ??= compileLoop(!this.only, false, this.resultAwaits)(() => nothing, nothing);
    return timed(this.emptyLoop, calls);
  }

  /** V8 has no clock for its compiler, but the space for machine code grows when that works. */
  state() {
    const bytes = v8.getHeapSpaceStatistics().filter((space) => space.space_name.includes('code'))
      .reduce((sum, space) => sum + space.space_used_size, 0);
    this.compilations += bytes > this.codeBytes ? 1 : 0;
    this.codeBytes = bytes;
    // What is awaited may be done by Node's pool of threads.
    return ['state', this.compilations, this.resultAwaits ? 1 : 0];
  }

  async renew() {
    this.renewed = this.only ?? await this.prepare();
    return ['renewed'];
  }

  async keep() {
    const start = clock();
    const result = this.callOnce(this.renewed);
    this.result = this.resultAwaits ? await result : result;
    const nanos = Number(clock() - start);
    const lazy = require('./values.js').lazyKind(this.result, this.resultAwaits);
    return ['kept', JSON.stringify({ lazy, nanos })];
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
    this.inputs ??= new (require('./inputs.js').Inputs)(() => this.variables(), mostParts);
    fs.writeFileSync(file, this.inputs.look().join('\n'));
    return ['looked'];
  }

  disturb(number) {
    this.inputs.disturb(number);
    return ['disturbed'];
  }

  async watch() {
    const prepare = () => this.only ?? this.prepare();
    return ['watched', await require('./pending.js').pendingWork(prepare, this.resultAwaits) ?? ''];
  }

  loaded() {
    return ['loaded', JSON.stringify({ files: loadedFiles() })];
  }

  write(mostValues, file) {
    let text;
    try {
      text = require('./values.js').toText(this.result, mostValues);
    } catch (error) {
      return ['written', JSON.stringify({ problem: error.message })];
    }
    fs.writeFileSync(file, text);
    return ['written', '{}'];
  }
}

async function timed(loop, calls) {
  const start = clock();
  const inside = await loop(calls);
  sink.value = null;
  return ['timed', inside, clock() - start];
}

/** "evaluate" comes from "node -e", so that the code's imports start from the working folder. */
module.exports = (evaluate, ...words) => {
  const requests = fs.readFileSync(words.at(-1), 'utf8').trim().split('\n')
    .map((line) => JSON.parse(line));
  if (words.length > 1) {
    new Server(words[0], requests[0]).serve(evaluate);
    return;
  }
  for (const request of requests) {
    fs.writeFileSync(request.reply, JSON.stringify(
      { status: 'ok', version: `node ${process.versions.node}`, mistake: firstMistake(request) }));
  }
};
