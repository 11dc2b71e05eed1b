// Takes the place of vitest's benchmark runner in a pool's worker, and serves one file's benchmarks.
// Server.java describes what it is asked.
'use strict';
const fs = require('node:fs');
const { setImmediate } = require('node:timers');
const { isMainThread } = require('node:worker_threads');
const { Channel, compilerNanos, sampler } = require('./protocol.js');

const clock = process.hrtime.bigint;

/** Code that is still compiled after this long is the benchmark's own work, as with new RegExp. */
const LONGEST_COMPILING_NANOS = 2e9;

/** A suite's benchmarks in the order in which vitest runs them, which puts inner groups first. */
function benchmarksOf(suite, names = [], outerMode = 'run') {
  const modeOf = (task) => (outerMode === 'run' && task.mode !== 'queued' ? task.mode : outerMode);
  return [
    ...suite.tasks.filter((task) => task.type === 'suite')
      .flatMap((group) => benchmarksOf(group, [...names, group.name], modeOf(group))),
    ...suite.tasks.filter((task) => task.meta?.benchmark)
      .map((task) => ({ task, names: [...names, task.name], mode: modeOf(task) })),
  ];
}

/** One of tinybench's tasks, which is set up, called and timed as tinybench would do it. */
class Calls {
  constructor(task) {
    this.task = task;
    // A benchmark without a time gets an exact count of calls, and its setup may prepare no more.
    this.callsPerSetup = task.bench.time > 0 ? Infinity : Math.max(1, task.bench.iterations);
  }

  async setUp(mode) {
    const { task } = this;
    await task.bench.setup(task, mode);
    this.mode = mode;
    this.callsLeft = this.callsPerSetup;
    await task.opts.beforeAll?.call(task);
  }

  async tearDown() {
    const { task, mode } = this;
    if (mode) {
      this.mode = null;
      await task.opts.afterAll?.call(task);
      await task.bench.teardown(task, mode);
    }
  }

  /** A setup is told which phase comes, and may count on seeing both. */
  async open() {
    const { task } = this;
    await this.setUp('warmup');
    await task.opts.beforeEach?.call(task);
    const result = task.fn();
    this.awaits = typeof result?.then === 'function';
    await result;
    await task.opts.afterEach?.call(task);
    await this.tearDown();
    await this.setUp('run');
  }

  /** The milliseconds of one call. As in vitest's figure, they include a reading of the clock. */
  async timedCall() {
    const { task } = this;
    if (task.opts.beforeEach) {
      await task.opts.beforeEach.call(task);
    }
    const start = task.bench.now();
    if (this.awaits) {
      await task.fn();
    } else {
      task.fn();
    }
    this.millis += task.bench.now() - start;
    if (task.opts.afterEach) {
      await task.opts.afterEach.call(task);
    }
  }

  async time(count) {
    const start = clock();
    this.millis = 0;
    for (let i = 0; i < count; i++) {
      if (this.callsLeft === 0) {
        await this.tearDown();
        await this.setUp('run');
      }
      this.callsLeft--;
      await this.timedCall();
    }
    const nanos = Math.round(this.millis * 1e6);
    return { nanos, nanos_in_all: Math.max(nanos, Number(clock() - start)) };
  }
}

class Server {
  constructor(tasks) {
    this.tasks = tasks;
    this.strays = [];
  }

  async serve() {
    if (!isMainThread && fs.existsSync('/proc/thread-self/comm')) {
      fs.writeFileSync('/proc/thread-self/comm', 'timed-calls');
    }
    for (const event of ['uncaughtException', 'unhandledRejection']) {
      process.on(event, (error) => this.strays.push(error));
    }
    // A thread has Bakeoff's pipes anyway, and the driver has lent them to a process.
    const channel = isMainThread ? new Channel(4, 5) : new Channel(0, 1);
    for (const [word, rest] of channel) {
      if (word === 'end') {
        sampler?.save(); // The pool may kill this worker.
        return; // The driver answers this, once vitest has torn everything down.
      }
      try {
        const answer = await this[word](rest);
        // An error that nobody handles shows only now, and must not be laid on the next benchmark.
        await new Promise(setImmediate);
        if (this.strays.length > 0) {
          throw this.strays[0];
        }
        channel.answer(word, answer);
      } catch (error) {
        await this.close().catch(() => {});
        await new Promise(setImmediate);
        this.strays = [];
        channel.answer('failed', { reason: String(error).slice(0, 2000), frames: [] });
      }
    }
  }

  load() {}

  async open(json) {
    const make = this.tasks.get(JSON.parse(json).id);
    if (!make) {
      throw new Error('the file has no such benchmark this time; its names must not vary');
    }
    this.calls = new Calls(make());
    await this.calls.open();
    this.openedAt = clock();
  }

  time(rest) {
    return this.calls.time(Number(rest.split(' ')[1]));
  }

  state() {
    if (!this.compiled || clock() - this.openedAt < LONGEST_COMPILING_NANOS) {
      this.compiled = compilerNanos();
    }
    // What is awaited may be done by Node's pool of threads.
    return { compiler_nanos: this.compiled, helpers: this.calls.awaits };
  }

  async close() {
    await this.calls?.tearDown();
  }
}

/** Gives each benchmark an id: its names, and how many before it have the same. */
function withIds(benchmarks) {
  const seen = new Map();
  return benchmarks.map((benchmark) => {
    const key = JSON.stringify(benchmark.names);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return { ...benchmark, id: key + seen.get(key) };
  });
}

/** A runner that loads files as vitest's own does. Unless it serves, it then runs nothing. */
function extend(BenchmarkRunner, { getBenchFn, getBenchOptions }, serves) {
  return class extends BenchmarkRunner {
    async runSuite(file) {
      if (serves) {
        const { Bench, Task } = await this.importTinybench();
        const tasks = withIds(benchmarksOf(file)).map(({ id, task }) =>
          [id, () => new Task(new Bench(getBenchOptions(task)), task.name, getBenchFn(task))]);
        await new Server(new Map(tasks)).serve();
      }
    }
  };
}

module.exports = { extend, benchmarksOf: (file) => withIds(benchmarksOf(file)) };
