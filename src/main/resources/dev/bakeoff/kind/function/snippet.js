// Turns a user's JavaScript into the source of one function. V8's own parser decides where
// statements end, by being asked whether pieces of the text compile.
'use strict';
const vm = require('node:vm');
const { fromWorkingFolder, withoutModuleSyntax } = require('./modules.js');

const SOURCE_NAME = 'bakeoff-snippet';
const INLINE_INIT = '--init';

function syntaxError(body, kind = 'async function') {
  try {
    new vm.Script(`(${kind} () {\n${body}\n})`, { filename: SOURCE_NAME, lineOffset: -1 });
    return null;
  } catch (error) {
    return error;
  }
}

const parses = (body, kind) => syntaxError(body, kind) === null;

/** Where the last statement starts, if that is an expression; otherwise -1. */
function startOfResult(text) {
  const starts = [0, ...Array.from(text.matchAll(/[;}\n]/g), (match) => match.index + 1)];
  return starts.find((start) => {
    const before = text.slice(0, start);
    const rest = text.slice(start);
    // An "@" is an error anywhere but in a comment.
    const inComment = () => parses(`${before} @`);
    // A line that starts like this goes on with an expression that the line before left open.
    const continues = () => /^\s*[([`+\-/]/.test(rest) && parses(`${before}\n.x`);
    // Only one expression fits between the comma and the "else".
    return parses(`if (0) 0, ${rest}\nelse;`) && parses(before) && !inComment() && !continues();
  }) ?? -1;
}

/** Outside an async function, one "await" may be a name, but two in a row cannot be. */
function awaits(text) {
  return !parses(text.replace(/(?<!for\s*)\bawait\b/g, 'await await'), 'function');
}

function initOf(request) {
  return request.init.map((part) => ({ ...part, text: withoutModuleSyntax(part.text, parses) }));
}

/** The first syntax error in any part, with its place in that part. */
function firstMistake(request) {
  for (const part of [...initOf(request), request.each, request.code].filter(Boolean)) {
    const error = syntaxError(part.text);
    if (error && !(part === request.code && startOfResult(part.text) >= 0)) {
      // The stack starts with the place, the line of source, and carets under the mistake.
      const [place, , carets] = error.stack.split('\n');
      const lines = part.text.split('\n');
      const line = Number(place.split(':').pop());
      return line > lines.length
        ? { part: part.name, line: lines.length, column: lines.at(-1).length + 1,
          message: 'Unexpected end of input' }
        : { part: part.name, line, column: Math.max(1, carets.indexOf('^') + 1),
          message: error.message };
    }
  }
  return null;
}

/**
 * The source of an async function that runs --init. It gives "prepare", which runs --each and gives
 * the snippet as a function, and "read", which gives a variable's value by its name. The source is
 * to be compiled as "file", the --init-file, if there is one.
 */
function assemble(request) {
  const lines = [];
  const places = [];
  const file = request.init.find((part) => part.name !== INLINE_INIT)?.name;
  const add = (text, name) => {
    const own = file && name && name !== file ? fromWorkingFolder(text, parses) : text;
    own.split('\n').forEach((line, index) => {
      lines.push(line);
      places.push(name && `${name}:${index + 1}`);
    });
  };
  const { each, code } = request;
  const start = startOfResult(code.text);
  const body = start < 0 ? code.text
    : `${code.text.slice(0, start)};return 0, ${code.text.slice(start)}`;
  const eachAwaits = Boolean(each) && awaits(each.text);
  add('(async function init(bakeoff$meta, bakeoff$folder) {');
  for (const part of initOf(request)) {
    add(part.text, part.name);
    add(';');
  }
  add('return { read: (bakeoff$name) => eval(bakeoff$name), prepare:');
  add(`${eachAwaits ? 'async ' : ''}function () {`);
  add(each?.text ?? '', each?.name);
  add(`;return ${awaits(body) ? 'async ' : ''}function () {`);
  add(body, code.name);
  add(`}}}})\n//# sourceURL=${SOURCE_NAME}`);
  return { source: lines.join('\n'), places, eachAwaits, file };
}

module.exports = { SOURCE_NAME, assemble, firstMistake };
