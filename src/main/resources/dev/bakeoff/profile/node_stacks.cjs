// Turns V8's profiles into stacks: it names the functions, says whose they are, and cuts Bakeoff's.
'use strict';
const { existsSync, readFileSync } = require('node:fs');
const { SourceMap } = require('node:module');
const path = require('node:path');
const { fileURLToPath, pathToFileURL } = require('node:url');

const SAMPLER = path.join(__dirname, 'node_sampler.cjs');
const INSTALLED = /\/(node_modules|\.yarn|corepack)\/|^\/usr\/(share|lib)\/(.*\/)?nodejs\//;
const TYPED_IN = /^\[(eval\d*|stdin|worker eval)]$|\/\[eval\d*]$/;
const NAME = String.raw`([\p{ID_Continue}$#]+)`;
const METHOD = String.raw`^\s*(?:\w+\s+)*?(?!(?:if|for|await|while|switch|catch|function|constructor)\b)${NAME}\s*\([^()]*\)\s*(?::[^(){;]*)?\{`;
const DECLARATION = new RegExp(String.raw`\b(?:class|function\*?|const|let|var)\s+${NAME}|${METHOD}`, 'u');

const pathOf = (url) => (url.startsWith('file:') ? fileURLToPath(url) : url);
const library = (name, file = '') => ({ name, file, line: 0, own: false });

/** Keeps a function's results. One that throws gives null. */
function cached(compute) {
  const results = new Map();
  return (key) => {
    if (!results.has(key)) {
      try {
        results.set(key, compute(key));
      } catch {
        results.set(key, null);
      }
    }
    return results.get(key);
  };
}

const linesOf = cached((file) => readFileSync(file, 'utf8').split('\n'));

/** A function that gives the source's file and line for a place in a compiled or bundled script. */
const sourceMapOf = cached(({ url, sourceMapURL }) => {
  const script = pathToFileURL(pathOf(url));
  const address = new URL(sourceMapURL, script);
  const isInline = address.protocol === 'data:';
  const payload = JSON.parse(isInline ? Buffer.from(sourceMapURL.split(',').pop(), 'base64') : readFileSync(address));
  const map = new SourceMap(payload);
  const folder = path.dirname(fileURLToPath(isInline ? script : address));
  return ({ lineNumber, columnNumber }) => {
    const { originalSource = '', originalLine } = map.findEntry(lineNumber, columnNumber);
    const file = path.resolve(folder, payload.sourceRoot ?? '', pathOf(originalSource));
    return originalSource && existsSync(file) ? { file, line: originalLine + 1 } : null;
  };
});

/** The name of the class, function or variable that a line lies in, going by the indentation. */
function ownerOf(lines, line) {
  let depth = lines[line - 1]?.search(/\S/);
  for (let i = line - 2; i >= 0 && depth > 0; i--) {
    const indent = lines[i].search(/[^\s})]/);
    if (indent >= 0 && indent < depth) {
      const found = lines[i].slice(0, 200).match(DECLARATION);
      if (found) {
        return found[1] ?? found[2];
      }
      depth = indent;
    }
  }
  return null;
}

const declaredIn = cached((lines) => lines.map((line) => line.slice(0, 200).match(DECLARATION)).map((found) => found?.[1] ?? found?.[2]));

/** A bundler numbers the names that it finds twice, as in "parse2" or "parse$1". */
function unnumbered(name, { file, line }) {
  const stem = name.replace(/\$?\d+$/, '');
  const words = linesOf(file)?.[line - 1]?.match(/[\w$]+/g) ?? [];
  return words.includes(stem) && !words.includes(name) ? stem : name;
}

/** V8 names neither a method's class nor a callback, and a line's number would differ between revisions. */
function nameOf(name, file, line) {
  const lines = linesOf(file) ?? [];
  if (!name) {
    const owner = ownerOf(lines, line);
    return owner ? `(anonymous in ${owner})` : '(anonymous)';
  }
  const owner = declaredIn(lines).filter((each) => each === name).length > 1 && ownerOf(lines, line);
  return owner ? `${owner}.${name}` : name;
}

/** A function of a snippet's program. Those of its wrapper begin on lines that nobody wrote. */
function snippetFrame({ functionName, lineNumber }, places) {
  const [, part, line] = places[lineNumber]?.match(/^(.*):(\d+)$/s) ?? [];
  if (!part) {
    return functionName ? { isUntimed: true } : library('(snippet)');
  }
  const file = existsSync(part) ? path.resolve(part) : '';
  return { name: nameOf(functionName, file, Number(line)), file, line: file ? Number(line) : 0, own: true };
}

/** The frame for one of V8's, with what it says about the stacks that have it. */
function frameOf(callFrame, script, worker) {
  const { functionName: name, lineNumber, columnNumber } = callFrame;
  const file = pathOf(script?.url || callFrame.url);
  if (file === SAMPLER || file === __filename) {
    return name === 'wait' ? { ...library('Atomics.wait'), waits: true }
      : { isUntimed: !/^(emit|terminate)$/.test(name), isHidden: true };
  }
  if (file === worker.snippet) {
    return snippetFrame(callFrame, worker.places);
  }
  if (path.dirname(file) === worker.folder) {
    return { ...library(name || '(anonymous)'), isWorkers: true, isTimer: name.startsWith('timedCall') };
  }
  const plainName = name || (lineNumber <= 0 && columnNumber <= 0 ? '(top level)' : '');
  if (TYPED_IN.test(file)) {
    return { name: plainName || '(anonymous)', file: '', line: 0, own: true };
  }
  if (!path.isAbsolute(file) || INSTALLED.test(file)) {
    // The address of WebAssembly has a hash of its code.
    return library(plainName || '(anonymous)', file.startsWith('wasm:') ? '' : file.slice(0, 1000));
  }
  const mapped = script?.sourceMapURL && sourceMapOf(script)?.(callFrame);
  const place = mapped || { file, line: lineNumber + 1 };
  const written = mapped ? unnumbered(plainName, mapped) : plainName;
  return { name: nameOf(written, place.file, place.line), ...place, own: !INSTALLED.test(place.file) };
}

/** The part of a stack that the timed figure covers. It is empty if the figure leaves the work out. */
function timedPart(frames) {
  const timer = frames.findLastIndex((frame) => frame.isTimer);
  const inner = frames.slice(timer + 1);
  if (inner.some((frame) => frame.isUntimed || (timer < 0 && frame.isWorkers))) {
    return [];
  }
  const shown = inner.filter((frame) => !frame.isHidden);
  // Node's loader and its event loop begin every stack.
  const first = shown.findIndex((frame) => !frame.file.startsWith('node:'));
  return shown.length === 0 ? [library('(timing loop)')] : shown.slice(shown.some((frame) => frame.own) ? first : 0);
}

/** What the thread may have been doing, as NodeThread.Activity tells them apart. */
function activityOf(leaf, frames) {
  // V8 shows only the native functions that existed before the profiler. The others' time is that
  // of Node's function that calls them.
  const isNative = leaf.scriptId === '0' && !leaf.functionName.startsWith('RegExp: ');
  const { name, file = '', waits } = frames.at(isNative ? -2 : -1) ?? {};
  if (leaf.functionName === '(garbage collector)') {
    return 'collecting';
  }
  if (leaf.functionName === '(idle)' || waits || (name === 'spawnSync' && file === 'node:internal/child_process')) {
    return 'waiting';
  }
  if (!isNative && !file.startsWith('node:')) {
    return 'computing';
  }
  return /^node:(internal\/)?fs\b/.test(file) ? 'file-call' : 'native-call';
}

const keyOf = ({ scriptId, lineNumber, columnNumber }) => `${scriptId}:${lineNumber}:${columnNumber}`;
const add = (sums, key, amount) => sums.set(key, (sums.get(key) ?? 0) + amount);

/** The bytes that each function allocated. The two profiles differ in the built-ins that they show, so those are their callers'. */
function addBytes(bytes, node, outerKey) {
  const key = node.callFrame.scriptId === '0' ? outerKey : keyOf(node.callFrame);
  add(bytes, key, node.selfSize);
  node.children.forEach((child) => addBytes(bytes, child, key));
  return bytes;
}

/** The fields of NodeThread.Saved that say which stack was seen when. */
function describe(profile, allocations, scripts, { worker }) {
  const nodes = new Map(profile.nodes.map((node) => [node.id, node]));
  const hits = profile.samples.reduce((sums, id) => add(sums, id, 1), new Map());
  const hitsOfFunction = new Map();
  const known = new Map();
  const found = new Map();
  const visit = (id, outer, outerKey) => {
    const { callFrame, children = [] } = nodes.get(id);
    const name = `${keyOf(callFrame)} ${callFrame.functionName}`;
    known.set(name, known.get(name) ?? frameOf(callFrame, scripts.get(callFrame.scriptId), worker));
    const frames = [...outer, known.get(name)];
    const key = callFrame.scriptId === '0' ? outerKey : keyOf(callFrame);
    if (hits.has(id)) {
      add(hitsOfFunction, key, hits.get(id));
      found.set(id, { index: found.size, key, frames: timedPart(frames), activity: activityOf(callFrame, frames) });
    }
    children.forEach((child) => visit(child, frames, key));
  };
  profile.nodes[0].children?.forEach((id) => visit(id, [], null));
  const bytes = allocations ? addBytes(new Map(), allocations, 'root') : new Map();
  const indexes = new Map();
  const indexOf = (frame) => indexes.get(frame) ?? indexes.set(frame, indexes.size).get(frame);
  const stacks = Array.from(found.values(), ({ key, frames, activity }) =>
    ({ frames: frames.map(indexOf), activity, bytes: (bytes.get(key) ?? 0) / hitsOfFunction.get(key) }));
  let time = profile.startTime;
  const ticks = profile.samples.map((id, i) => ({ time: time += profile.timeDeltas[i], stack: found.get(id)?.index }));
  return {
    frames: Array.from(indexes.keys(), ({ name, file, line, own }) => ({ name, file, line, own })),
    stacks,
    ticks: ticks.filter((tick) => tick.stack !== undefined).sort((one, other) => one.time - other.time),
  };
}

module.exports = { describe };
