// Loads the data for Node's worker, and compares what comes back with it.
'use strict';
const { randomUUID } = require('node:crypto');

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?Infinity|NaN|-?\d[\d.eE+-]*/g;

/** JSON.parse would round a large integer in silence, and refuses NaN. Such an integer is a BigInt. */
function parseData(text) {
  if (!/\d{16}|NaN|Infinity/.test(text)) {
    return JSON.parse(text);
  }
  const mark = randomUUID();
  const marked = text.replace(TOKEN, (token) => {
    const special = /^-?\d+$/.test(token) ? !Number.isSafeInteger(Number(token)) : /^-?[IN]/.test(token);
    return special ? `"${mark}${token}"` : token;
  });
  if (marked.length === text.length) {
    return JSON.parse(text);
  }
  return JSON.parse(marked, (key, value) => {
    if (typeof value !== 'string' || !value.startsWith(mark)) {
      return value;
    }
    const token = value.slice(mark.length);
    return /\d/.test(token) ? BigInt(token) : Number(token);
  });
}

function isObject(node) {
  return Object.prototype.toString.call(node) === '[object Object]';
}

/** Pairs of a key or an index, and what is there. */
function children(node) {
  return Array.isArray(node) ? node.entries() : isObject(node) ? Object.entries(node) : [];
}

function step(key) {
  return typeof key === 'string' && /^[A-Za-z_]\w*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}

function show(node) {
  if (typeof node === 'object' && node !== null) {
    return Array.isArray(node) ? 'a list' : isObject(node) ? 'an object' : `a ${node.constructor.name}`;
  }
  return typeof node === 'string' ? JSON.stringify(node.slice(0, 40)) : String(node);
}

function sameValue(sent, back) {
  const isNumber = (value) => typeof value === 'number' || typeof value === 'bigint';
  if (Buffer.isBuffer(sent)) {
    return back instanceof Uint8Array && sent.equals(back);
  }
  // The loose comparison takes a BigInt and a number by their exact values.
  return isNumber(sent) && isNumber(back) ? sent == back || Object.is(sent, back) : sent === back;
}

/** The path of the first difference and what happened there, or null if there is none. */
function difference(sent, back) {
  if (Array.isArray(sent) && Array.isArray(back)) {
    if (sent.length !== back.length) {
      return `: ${sent.length} items came back as ${back.length}`;
    }
  } else if (isObject(sent) && isObject(back)) {
    const odd = Object.keys(sent).find((key) => !Object.hasOwn(back, key))
      ?? Object.keys(back).find((key) => !Object.hasOwn(sent, key));
    if (odd !== undefined) {
      return `${step(odd)}: the key was lost or added`;
    }
  } else {
    return sameValue(sent, back) ? null : `: ${show(sent)} came back as ${show(back)}`;
  }
  for (const [key, child] of children(sent)) {
    const found = difference(child, back[key]);
    if (found) {
      return step(key) + found;
    }
  }
  return null;
}

module.exports = { parseData, isObject, children, step, difference };
