// Turns a user's JavaScript into the source of one function. V8's own parser decides where
// statements end, by being asked whether pieces of the text compile.
'use strict';
const vm = require('node:vm');

const SOURCE_NAME = 'bakeoff-snippet';
const IMPORT = /(?<=^|;)(\s*)import\s*(?:([\w$\s,*{}]+?)\s*from\s*)?(['"][^'"\n]+['"])/gm;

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

/** A function cannot hold a module's declarations, so they become what does the same there. */
function withoutModuleSyntax(text) {
  if (parses(text)) {
    return text;
  }
  return text
    .replace(/^(\s*)export\s+(?:default\s+)?(?=const|let|var|function|class|async)/gm, '$1')
    .replace(IMPORT, (all, space, clause = '', from) => {
      const bindings = clause.match(/\{[^}]*}|\*\s*as\s+[\w$]+|[\w$]+/g) ?? [];
      const statements = bindings.map((binding) => {
        const pattern = binding.startsWith('{') ? binding.replace(/\bas\b/g, ':')
          : binding.startsWith('*') ? binding.replace(/\*\s*as/, '') : `{default: ${binding}}`;
        return `const ${pattern} = await import(${from});`;
      });
      return space + (statements.join('') || `await import(${from});`);
    });
}

function initOf(request) {
  return request.init.map((part) => ({ ...part, text: withoutModuleSyntax(part.text) }));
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
 * the snippet as a function, and "read", which gives a variable's value by its name.
 */
function assemble(request) {
  const lines = [];
  const places = [];
  const add = (text, name) => text.split('\n').forEach((line, index) => {
    lines.push(line);
    places.push(name && `${name}:${index + 1}`);
  });
  const { each, code } = request;
  const start = startOfResult(code.text);
  const body = start < 0 ? code.text
    : `${code.text.slice(0, start)};return 0, ${code.text.slice(start)}`;
  const eachAwaits = Boolean(each) && awaits(each.text);
  add('(async function init() {');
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
  return { source: lines.join('\n'), places, eachAwaits };
}

module.exports = { SOURCE_NAME, assemble, firstMistake };
