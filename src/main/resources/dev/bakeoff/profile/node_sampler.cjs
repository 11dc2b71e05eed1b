// Samples one thread of a Node process. NODE_OPTIONS loads it into each, from the folder that the
// samples go to. NodeSampler.java reads them.
'use strict';
// These are taken at once, since the program may replace them with fakes.
const { existsSync, readFileSync, readdirSync, readlinkSync, renameSync, writeFileSync } = require('node:fs');

// What comes after this is the sampler's own work.
const START_UP = ownClocks();

const { Worker, isMainThread, threadId } = require('node:worker_threads');
const { Session } = require('node:inspector');
const { setInterval, clearInterval } = require('node:timers');

const clock = process.hrtime.bigint;
const realWait = Atomics.wait;

const KEY = 'bakeoff.sampler';
const MAJOR = parseInt(process.versions.node, 10);
const READING_MILLIS = 40;
const BYTES_PER_SAMPLE = 256 * 1024;
const MOST_MICROS_FOR_WORKERS = 2e6;
const STOP_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGQUIT', 'SIGHUP'];

/** V8 inlines a function of this size wherever it can, as it does getters. */
const TINY_BYTECODE = 27;

const micros = () => Number(clock() / 1000n);
const fileOf = (thread, ending) => `${__dirname}/${process.pid}-${thread}.node-${ending}`;

/** Gives a fallback for what only Linux has, and for a thread that has just ended. */
function orElse(fallback, read) {
  try {
    return read();
  } catch {
    return fallback;
  }
}

/** The microseconds that a thread has spent on a CPU, and in the queue for one. */
function clocksOf(task) {
  const [cpu, queued] = readFileSync(`/proc/${task}/schedstat`, 'latin1').split(' ');
  return { cpu: cpu / 1000, queued: queued / 1000 };
}

function ownClocks() {
  // This makes the kernel bring the running thread's clock up to date.
  process.cpuUsage();
  return orElse({ cpu: -1, queued: -1 }, () => clocksOf('thread-self'));
}

/** Puts a function in the place of a method. It looks like the method to code that asks. */
function replace(owner, name, replacement) {
  owner[name] = Object.defineProperty(replacement, 'length', { value: owner[name].length });
}

class Sampler {
  worker = {};
  session = new Session();
  readings = [];

  /** One of Bakeoff's own workers tells where its scripts are, and where a snippet's lines are from. */
  describeWorker(facts) {
    Object.assign(this.worker, facts);
  }

  /** A session with its own thread is answered at once. */
  ask(method, parameters) {
    let answer;
    this.session.post(method, parameters, (error, result) => {
      answer = result;
    });
    return answer;
  }

  start() {
    this.startUp = { ...this.read(), ...START_UP };
    this.epoch = Date.now() * 1000 - micros();
    writeFileSync(fileOf(threadId, 'begun'), '');
    if (isMainThread) {
      // V8 loses a frame when it finds the thread in the native sampler's handler. Listening to
      // that signal for a moment leaves it ignored.
      process.on('SIGURG', micros).off('SIGURG', micros);
      // V8 gives the time and the allocations of an inlined function to its caller.
      for (const compiler of MAJOR >= 22 ? ['', 'maglev-'] : ['']) {
        require('node:v8').setFlagsFromString(`--max-${compiler}inlined-bytecode-size=${TINY_BYTECODE}`);
      }
    }
    this.session.connect();
    // Before version 20, it forgets the objects that have been collected.
    if (MAJOR >= 20) {
      this.ask('HeapProfiler.startSampling', {
        samplingInterval: BYTES_PER_SAMPLE, includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true,
      });
    }
    this.ask('Profiler.enable');
    this.ask('Profiler.setSamplingInterval', { interval: Number(readFileSync(`${__dirname}/node-interval`, 'latin1')) });
    this.ask('Profiler.start');
    this.timer = setInterval(() => {
      this.readings.push(this.read());
      this.catchSignalsIfServing();
      if (existsSync(`${__dirname}/node-enough`)) {
        this.save();
      }
    }, READING_MILLIS).unref();
    this.readings.push(this.read());
  }

  /** The clocks of this thread and, from the main one, the CPU time of each that works for the program. */
  read() {
    const reading = { time: micros(), ...ownClocks(), threads: {} };
    for (const id of isMainThread ? orElse([], () => readdirSync('/proc/self/task')) : []) {
      orElse(null, () => {
        if (!readFileSync(`/proc/self/task/${id}/comm`, 'latin1').startsWith('v8:ProfEvntProc')) {
          reading.threads[id] = clocksOf(`self/task/${id}`).cpu;
        }
      });
    }
    return reading;
  }

  /**
   * A caught signal is acted on only when the event loop turns. So signals are left alone in a
   * process that only computes, which they must go on ending at once.
   */
  catchSignalsIfServing() {
    const serves = () => process.channel || process.getActiveResourcesInfo().some((kind) => /TCP|UDP|Process|Timeout/.test(kind));
    if (isMainThread && !this.listener && serves()) {
      this.listener = () => {};
      STOP_SIGNALS.forEach((signal) => process.on(signal, this.listener));
    }
  }

  /** Saves, and then lets the signal do what it would have done. */
  passOn(signal) {
    this.save();
    STOP_SIGNALS.forEach((each) => process.off(each, this.listener));
    if (process.listenerCount(signal) === 0) {
      process.kill(process.pid, signal);
    }
  }

  /** Ends the sampling and writes its file. Only the first call does anything. */
  save() {
    if (!this.timer) {
      return;
    }
    clearInterval(this.timer);
    this.timer = null;
    // The program must not suffer from a failure here. Bakeoff will miss the file, and say so.
    orElse(null, () => {
      this.readings.push(this.read());
      const { profile } = this.ask('Profiler.stop');
      const allocations = this.ask('HeapProfiler.stopSampling')?.profile.head;
      writeFileSync(fileOf(threadId, 'begun'), JSON.stringify({
        thread: orElse('', () => readlinkSync('/proc/thread-self').split('/').pop()),
        epoch: this.epoch,
        before: this.startUp,
        readings: this.readings,
        ...require('./node_stacks.cjs').describe(profile, allocations, this.scripts(), this),
      }));
      this.session.disconnect();
      renameSync(fileOf(threadId, 'begun'), fileOf(threadId, 'saved'));
      this.saveWorkers(() => true);
    });
  }

  /** Only the debugger knows a script's source map, and the name that a comment in it gives it. */
  scripts() {
    const scripts = new Map();
    this.session.on('Debugger.scriptParsed', ({ params }) => scripts.set(params.scriptId, params));
    this.ask('Debugger.enable');
    return scripts;
  }

  /** A worker that is ended from outside runs no more code, but the inspector can interrupt it first. */
  saveWorkers(isChosen) {
    const session = new Session();
    const unsaved = new Set();
    session.connect();
    session.on('NodeWorker.attachedToWorker', ({ params: { sessionId, workerInfo } }) => {
      const id = Number(workerInfo.title.match(/worker (\d+)/i)?.[1]);
      if (isChosen(id) && existsSync(fileOf(id, 'begun'))) {
        unsaved.add(sessionId);
      }
    });
    session.on('NodeWorker.receivedMessageFromWorker', ({ params: { sessionId, message } }) => {
      if (JSON.parse(message).id === 2) {
        unsaved.delete(sessionId);
      }
    });
    session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
    for (const sessionId of [...unsaved]) {
      const send = (request) => session.post('NodeWorker.sendMessageToWorker', { sessionId, message: JSON.stringify(request) });
      send({ id: 1, method: 'Runtime.evaluate', params: { expression: `process[Symbol.for('${KEY}')].save()` } });
      // An evaluation swallows the order to end. The answer to this shows that it is over.
      send({ id: 2, method: 'Runtime.getIsolateId' });
    }
    const deadline = micros() + MOST_MICROS_FOR_WORKERS;
    const cell = new Int32Array(new SharedArrayBuffer(4));
    while (unsaved.size > 0 && micros() < deadline) {
      realWait(cell, 0, 0, 1);
    }
    session.disconnect();
  }
}

/** Saves at each way out. node_stacks.cjs knows these functions by their names. */
function watch(sampler) {
  const { emit: realEmit, reallyExit: realExit } = process;
  const realTerminate = Worker.prototype.terminate;
  // A listener of its own would run before the program's, whose work belongs in the profile.
  replace(process, 'emit', function emit(event, ...rest) {
    if (STOP_SIGNALS.includes(event) && process.listeners(event).includes(sampler.listener)) {
      sampler.passOn(event);
    }
    try {
      return realEmit.call(this, event, ...rest);
    } finally {
      if (event === 'exit') {
        sampler.save();
      }
    }
  });
  replace(process, 'reallyExit', function reallyExit(...all) {
    sampler.save();
    return realExit.apply(this, all);
  });
  replace(Worker.prototype, 'terminate', function terminate(...all) {
    orElse(null, () => sampler.saveWorkers((id) => id === this.threadId));
    return realTerminate.apply(this, all);
  });
  // V8 has no frame for this, so its sleep would look like its caller's work.
  replace(Atomics, 'wait', function wait(...all) {
    return realWait(...all);
  });
}

// The program must run even if it cannot be sampled.
orElse(null, () => {
  const sampler = new Sampler();
  Object.defineProperty(process, Symbol.for(KEY), { value: sampler });
  watch(sampler);
  sampler.start();
});
