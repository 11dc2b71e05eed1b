// The worker's end of the protocol, for every worker in Node. Bakeoff puts this file beside them.
'use strict';
const fs = require('node:fs');
const v8 = require('node:v8');

const NEWLINE = 10;

/**
 * The sampler of --explain, in a profiled trial. Of a worker's own work, it keeps only what happens
 * within a function whose name begins with "timedCall".
 */
const sampler = process[Symbol.for('bakeoff.sampler')];
sampler?.describeWorker({ folder: __dirname });

class Channel {
  constructor(requests, answers) {
    // Node makes a standard stream non-blocking once any module touches it, as an import of
    // "node:process" does. So the same pipes are opened afresh.
    this.requests = fs.openSync(`/dev/fd/${requests}`, 'r');
    this.answers = fs.openSync(`/dev/fd/${answers}`, 'w');
    this.buffer = Buffer.alloc(8192);
  }

  /** It is one write, and starts a new line, so that what a module prints cannot get into it. */
  answer(word, fields = {}) {
    fs.writeSync(this.answers, `\n@bakeoff ${word} ${JSON.stringify(fields)}\n`);
  }

  /**
   * The next request's first word and its rest, or null after the last. It waits without running
   * the event loop, so that no timer fires during a rival's slice.
   */
  next() {
    let length = 0;
    while (this.buffer[length - 1] !== NEWLINE) {
      if (length === this.buffer.length) {
        this.buffer = Buffer.concat([this.buffer], 2 * length);
      }
      const count = fs.readSync(this.requests, this.buffer, length, this.buffer.length - length);
      if (count === 0) {
        return null;
      }
      length += count;
    }
    const line = this.buffer.toString('utf8', 0, length - 1);
    const space = line.indexOf(' ');
    return space < 0 ? [line, ''] : [line.slice(0, space), line.slice(space + 1)];
  }

  /** Says "start", and then yields each request. */
  * [Symbol.iterator]() {
    this.answer('start', { pid: process.pid });
    for (let request = this.next(); request; request = this.next()) {
      yield request;
    }
  }
}

const compiler = { nanos: 0, codeBytes: 0, lookedAt: process.hrtime.bigint() };

/**
 * V8 has no clock for its compiler, but the space for machine code grows when that works. If it has
 * grown, all the time since the last look counts as the compiler's.
 */
function compilerNanos() {
  const now = process.hrtime.bigint();
  const codeBytes = v8.getHeapSpaceStatistics().filter((space) => space.space_name.includes('code'))
    .reduce((sum, space) => sum + space.space_used_size, 0);
  compiler.nanos += codeBytes > compiler.codeBytes ? Number(now - compiler.lookedAt) : 0;
  Object.assign(compiler, { codeBytes, lookedAt: now });
  return compiler.nanos;
}

module.exports = { Channel, compilerNanos, sampler };
