// Sums up what a snippet's variables hold. Look.java describes the summaries.
'use strict';
const { createHash } = require('node:crypto');
const { Readable } = require('node:stream');
const { types } = require('node:util');
const { Insides } = require('./insides.js');
const { isLazy } = require('./values.js');

const LONGEST_HASHED_TEXT = 256;
/** Timers, sockets and ports change by themselves, and hold no input. */
const isMachinery = (value) => typeof value.unref === 'function' || value === globalThis
  || value === process || value === require.cache || value instanceof require('node:module');

const isObject = (value) => Object(value) === value;
const isTyped = (value) => types.isTypedArray(value);

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);

function mix(hash, next) {
  const product = Math.imul(hash ^ next, 0x9e3779b1);
  return Math.imul(product ^ (product >>> 15), 0x85ebca6b) + 1 | 0;
}

function hashOfText(text) {
  if (text.length > LONGEST_HASHED_TEXT) {
    return createHash('sha256').update(text).digest().readInt32LE();
  }
  let hash = 1;
  for (let i = 0; i < text.length; i++) {
    hash = mix(hash, text.charCodeAt(i));
  }
  return hash;
}

/** The fields that hold values. A getter is not called, since it could do the snippet's work. */
function fieldsOf(value) {
  return Object.entries(Object.getOwnPropertyDescriptors(value))
    .filter(([, field]) => 'value' in field && field.enumerable)
    .map(([name, field]) => [name, field.value]);
}

/** Gives each part of the variables a number, by which it is known from one look to the next. */
class Inputs {
  /** "variables" gives pairs of a name and a value. */
  constructor(variables, mostParts) {
    this.variables = variables;
    this.mostParts = mostParts;
    this.numbers = new Map();
    this.parts = new Map();
    this.taken = new Map();
    this.insides = new Insides();
  }

  /** The key is a text, or an object that stands for itself. */
  number(key) {
    if (!this.numbers.has(key)) {
      this.numbers.set(key, this.numbers.size);
    }
    return this.numbers.get(key);
  }

  token(value) {
    if (typeof value === 'number') {
      float[0] = value;
      return mix(mix(2, halves[0]), halves[1]);
    }
    return isObject(value) ? mix(3, this.number(value)) : hashOfText(String(value));
  }

  ofItems(items) {
    let ordered = 0;
    let unordered = 0;
    for (let i = 0; i < items.length; i++) {
      const token = this.token(items[i]);
      ordered = mix(ordered, token);
      unordered = unordered + token | 0;
    }
    return ['sequence', items.length, ordered, unordered];
  }

  /** A member that is an object has a summary of its own, so it may be replaced by its equal. */
  ofMembers(kind, members) {
    const digest = members.reduce((sum, [key, value]) =>
      sum + mix(this.token(key), isObject(value) ? 0 : this.token(value)) | 0, 0);
    return [kind, members.length, digest, digest];
  }

  /** An iterator does not tell how far it is, so the items that it hands out are counted. */
  takenFrom(iterator) {
    if (!this.taken.has(iterator)) {
      this.taken.set(iterator, 0);
      const next = iterator.next;
      const count = (step) => {
        this.taken.set(iterator, this.taken.get(iterator) + (step.done ? 0 : 1));
        return step;
      };
      const value = (...given) => {
        const step = next.apply(iterator, given);
        return types.isPromise(step) ? step.then(count) : count(step);
      };
      Reflect.defineProperty(iterator, 'next', { value, writable: true, configurable: true });
    }
    return this.taken.get(iterator);
  }

  /** Its own summary, and what it holds: each with its label, if it has one. */
  examine(value, room) {
    if (types.isProxy(value) || isMachinery(value)) {
      return [null, []];
    }
    if (isTyped(value) || types.isAnyArrayBuffer(value)) {
      return [this.ofItems(isTyped(value) ? value : new Uint8Array(value)), []];
    }
    if (Array.isArray(value)) {
      return [this.ofItems(value), value.slice(0, room).map((item) => [null, item])];
    }
    if (value instanceof Map || value instanceof Set) {
      const members = [...value.entries()];
      return [this.ofMembers('collection', members), members.slice(0, room)
        .map(([key, item]) => [isObject(key) ? null : `[${String(key)}]`, item])];
    }
    if (value instanceof Readable) {
      return [['source', value.readableEnded ? 0 : 1, 0, 0], []];
    }
    // An iterator of the user's own may be wound back, which only its fields show.
    if (isLazy(value) && /Iterator|Generator/.test(value[Symbol.toStringTag])) {
      return [['source', -this.takenFrom(value), 0, 0], []];
    }
    const fields = [...fieldsOf(value), ...this.insides.privateFields(value)];
    return [this.ofMembers('fields', fields), fields.map(([name, field]) => [`.${name}`, field])];
  }

  look() {
    const lines = [];
    const waiting = [];
    const seen = new Set();
    const note = (number, summary, name) =>
      lines.push(`${number} ${summary.join(' ')} ${name.slice(0, 200).replace(/\s/g, ' ')}`);
    const add = (key, name, value, isHidden) => {
      if (isObject(value) && !seen.has(value) && seen.size < this.mostParts) {
        seen.add(value);
        waiting.push({ number: this.number(key), name, value, isHidden });
      }
    };
    const walk = () => {
      // The list grows while it is walked, so the nearest parts come first.
      for (const { number, name, value, isHidden } of waiting) {
        this.parts.set(number, value);
        const [summary, children] = this.tryToExamine(value, this.mostParts - seen.size);
        if (summary) {
          note(number, isHidden ? ['hidden', summary[1], 0, 0] : summary, name);
        }
        children.forEach(([label, child]) =>
          add(label ? `${number}${label}` : child, name + (label ?? '[*]'), child, isHidden));
      }
      waiting.length = 0;
    };
    const variables = this.variables();
    for (const [name, value] of variables) {
      add(name, name, value, false);
      if (!isObject(value)) {
        note(this.number(name), this.ofMembers('fields', [[name, value]]), name);
      }
    }
    walk();
    for (const [name, value] of variables.filter(([, each]) => typeof each === 'function')) {
      this.insides.closure(value).forEach((held) => add(held, name, held, true));
    }
    walk();
    return lines;
  }

  /** An object is free to refuse being looked at, as the prototype of a Map does. */
  tryToExamine(value, room) {
    try {
      return this.examine(value, room);
    } catch {
      return [null, []];
    }
  }

  /** Changes a part a little, if it can be changed. */
  disturb(number) {
    const value = this.parts.get(number);
    if (value instanceof Map || value instanceof Set) {
      value.delete(value.keys().next().value);
    } else if (Array.isArray(value) || isTyped(value)) {
      const other = value.findIndex((item) => !Object.is(item, value[0]));
      if (other >= 0) {
        value[0] = value[other];
      } else {
        value.pop?.();
      }
    }
  }
}

module.exports = { Inputs };
