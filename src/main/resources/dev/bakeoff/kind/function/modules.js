// Lets code that was written as a module run inside a function, and load what it would as a module.
'use strict';
const Module = require('node:module');
const fs = require('node:fs');
const path = require('node:path');
const { fileURLToPath, pathToFileURL } = require('node:url');

const COMMENT = String.raw`//.*\n|/\*(?:(?!\*/)[^])*\*/`;
const NAME = String.raw`[\p{ID_Continue}$]`;
const CLAUSE = String.raw`(?:${NAME}|[\s,*{}]|${COMMENT})`;
const SOURCE = String.raw`(?<source>'[^'\n]+'|"[^"\n]+")`
  + String.raw`(?:\s*(?:with|assert)\s*(?<attributes>\{[^}]*\}))?`;

const pattern = (text) => new RegExp(String.raw`(?<![\w$.])${text}`, 'gu');

function importCall({ source, attributes }) {
  return `await import(${source}${attributes ? `, { with: ${attributes} }` : ''})`;
}

function importStatement(groups) {
  const bindings = (groups.clause ?? '').replace(new RegExp(COMMENT, 'g'), ' ')
    .match(/\{[^}]*}|\*\s*as\s+[^\s,]+|[^\s,]+/g) ?? [];
  const targets = bindings.map((binding) => {
    if (binding.startsWith('{')) {
      return binding.replace(/(?<=[^\s,{]\s+)as(?=\s)/g, ':');
    }
    return binding.startsWith('*') ? binding.replace(/\*\s*as/, '') : `{ default: ${binding} }`;
  });
  return targets.map((target) => `const ${target} = ${importCall(groups)};`).join('')
    || `${importCall(groups)};`;
}

/** Each of a module's forms, and what does the same in a function. */
const FORMS = [
  [/^#!/g, () => '//'],
  [pattern(String.raw`import\.meta\b`), () => 'bakeoff$meta'],
  [pattern(String.raw`import\b\s*(?:(?<clause>${CLAUSE}+?)\bfrom\s*)?${SOURCE}`), importStatement],
  [pattern(String.raw`export\s*[*{]${CLAUSE}*?\bfrom\s*${SOURCE}`), importStatement],
  [pattern(String.raw`export\s*\{(?:${NAME}|[\s,]|${COMMENT})*\}`), () => ';'],
  [pattern(String.raw`export\s+(?=(?:const|let|var|function|class|async)\b)`), () => ';'],
  [pattern(String.raw`export\s+default\s+(?=(?:async\s+)?function[\s*]+${NAME}|class\s+(?!extends\b)${NAME})`),
    () => ';'],
  [pattern(String.raw`export\s+default\b`), () => 'bakeoff$meta.default ='],
];

/** It keeps every later line where it was, for messages and stack frames. */
function rewritten(match, rewrite) {
  const lineEnds = match[0].replace(/[^\n]/g, '');
  return rewrite(match.groups).replace(/\n/g, ' ') + lineEnds;
}

/** A function cannot hold a module's declarations, so they become what does the same there. */
function withoutModuleSyntax(text, parses) {
  if (parses(text)) {
    return text;
  }
  const found = FORMS
    .flatMap(([form, rewrite]) => Array.from(text.matchAll(form), (match) => ({ match, rewrite })))
    .sort((one, other) => one.match.index - other.match.index);
  const pieces = [];
  const originals = new Map();
  let end = 0;
  for (const { match, rewrite } of found) {
    // A form that starts in a line's comment could run on into the code below it.
    const line = text.slice(text.lastIndexOf('\n', match.index) + 1, match.index);
    if (match.index >= end && !/^\s*\/\/|\s\/\/\s/.test(line)) {
      pieces.push(text.slice(end, match.index), rewritten(match, rewrite));
      originals.set(pieces.length - 1, match[0]);
      end = match.index + match[0].length;
    }
  }
  pieces.push(text.slice(end));
  // A form that a function can hold as it was written is only text, as in a string.
  for (const [at, original] of originals) {
    if (parses(pieces.map((piece, i) => (i === at ? original : piece)).join(''))) {
      pieces[at] = original;
    }
  }
  return pieces.join('');
}

/** Makes code that is compiled as part of an --init-file load from the working folder instead. */
function fromWorkingFolder(text, parses) {
  return text.replace(pattern(String.raw`(?:require|import)(?=\s*\(|\.resolve\b)`), (word, at) => {
    const around = (middle) => text.slice(0, at) + middle + text.slice(at + word.length);
    const own = `bakeoff$folder.${word}`;
    // An "@" is an error anywhere but in a string or a comment.
    return !parses(around('@')) && parses(around(own)) ? own : word;
  });
}

function metaOf(filename) {
  const url = pathToFileURL(filename).href;
  const resolve = (name) => {
    if (/^\.{0,2}\/|^\w+:/.test(name)) {
      return new URL(name, url).href;
    }
    const found = Module.createRequire(filename).resolve(name);
    return path.isAbsolute(found) ? pathToFileURL(found).href : `node:${found}`;
  };
  return { url, filename, dirname: path.dirname(filename), resolve };
}

/** Runs the --init of an assembled program. "evaluate" compiles code as from the working folder. */
function load({ source, file }, evaluate) {
  if (!file) {
    return evaluate(source)(metaOf(path.resolve('[eval]')));
  }
  const module = new Module(path.resolve(file));
  module.filename = fs.statSync(file).isFile() ? fs.realpathSync(file) : module.id;
  module.paths = Module.createRequire(module.filename).resolve.paths('any-package');
  const folder = evaluate('({ require, import: (name, options) => import(name, options) })');
  return module._compile(`return ${source}`, module.filename)(metaOf(module.filename), folder);
}

/** The files of all modules so far. Only the debugger has a list of the ES modules. */
function loadedFiles() {
  const files = Object.keys(require.cache);
  const session = new (require('node:inspector').Session)();
  session.connect();
  session.on('Debugger.scriptParsed', ({ params }) => {
    if (params.isModule && params.url.startsWith('file:')) {
      files.push(fileURLToPath(params.url));
    }
  });
  session.post('Debugger.enable');
  session.disconnect();
  return files;
}

module.exports = { fromWorkingFolder, load, loadedFiles, withoutModuleSyntax };
