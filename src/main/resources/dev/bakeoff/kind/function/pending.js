// Finds work that a call starts and does not wait for.
'use strict';
const { createHook } = require('node:async_hooks');
const { setTimeout: sleep } = require('node:timers/promises');

/** A connection that a pool opens now and then is no trait of the snippet, so all must show it. */
const CALLS = 3;
const LONGEST_WAIT_MILLIS = 300;
const LOOK_MILLIS = 5;

/** Node makes these for its own needs too, so they count only if the user's code asks for them. */
const SCHEDULED = {
  PROMISE: 'a promise',
  Timeout: 'a timer',
  Immediate: 'a timer',
  TickObject: 'a callback',
  Microtask: 'a callback',
};
const REQUEST = /REQ|ZLIB|PROCESSWRAP|WORKER/;
const SCHEDULER = /^node:(internal\/)?(async_hooks|promise_hooks|timers|process\/task_queues)/;

/** The files of the functions that are running, the innermost first. */
function runningFiles() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_, frames) => frames, stackTraceLimit: 50 });
  const frames = new Error().stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return frames.filter((frame) => !frame.isAsync()).map((frame) => frame.getScriptNameOrSourceURL())
    .filter((file) => file && !file.startsWith(__dirname));
}

/** What the work is called, if the user's code has started it. */
function nameOf(type, awaits) {
  // A library whose promise was awaited may tidy up afterwards.
  const isUsers = (file = 'node:') => !file.startsWith('node:')
    && !(awaits && file.includes('node_modules'));
  if (REQUEST.test(type)) {
    return isUsers(runningFiles().find((file) => !file.startsWith('node:'))) ? 'a request' : null;
  }
  return type in SCHEDULED && isUsers(runningFiles().find((file) => !SCHEDULER.test(file)))
    ? SCHEDULED[type] : null;
}

/** Work is pending if its callback runs after the call, or if its timer is still to fire. */
async function leftByOneCall(call, awaits) {
  const started = new Map();
  let isOver = false;
  let left = null;
  const hook = createHook({
    init(id, type, trigger, resource) {
      const name = !isOver && nameOf(type, awaits);
      if (name) {
        started.set(id, { name, resource, type });
      }
    },
    before(id) {
      if (isOver && holdsNodeOpen(started.get(id))) {
        left ??= started.get(id).name;
      }
      started.delete(id);
    },
    promiseResolve: (id) => started.delete(id),
  }).enable();
  const result = call();
  if (awaits) {
    await result;
  }
  isOver = true;
  for (const [id, work] of started) {
    if (work.type === 'Timeout') {
      left ??= holdsNodeOpen(work) && !work.resource._destroyed ? work.name : null;
      started.delete(id);
    }
  }
  for (let waited = 0; !left && started.size && waited < LONGEST_WAIT_MILLIS;) {
    waited += await sleep(LOOK_MILLIS, LOOK_MILLIS);
  }
  hook.disable();
  return left;
}

/** Node itself would not wait for a timer that was unref'd. */
function holdsNodeOpen(work) {
  return Boolean(work) && (work.type !== 'Timeout' || work.resource.hasRef());
}

/** What calls leave unfinished. The first call, which may start an interval, must be over. */
async function pendingWork(prepare, awaits) {
  let left = null;
  for (let i = 0; i < CALLS; i++) {
    left = await leftByOneCall(await prepare(), awaits);
    if (!left) {
      break;
    }
  }
  return left;
}

module.exports = { pendingWork };
