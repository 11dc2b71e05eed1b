// Writes a result as JSON in which equal values are equal text. docs/functions.md has the rules.
'use strict';

const LAZY_LEVELS = 3;
const DEEPEST = 200;
const LONGEST_NUMBER = 2n ** 2000n;

const isLazy = (value) => typeof value?.next === 'function'
  && (Symbol.iterator in value || Symbol.asyncIterator in value);

const kindOf = (value) => value[Symbol.toStringTag] ?? value.constructor?.name ?? 'object';

function number(value) {
  if (typeof value === 'bigint') {
    const size = value < 0 ? -value : value;
    return size < LONGEST_NUMBER ? `${value}` : `"${value < 0 ? '-' : ''}0x${size.toString(16)}"`;
  }
  if (!Number.isFinite(value)) {
    return `"${value}"`;
  }
  return `${Number.isInteger(value) ? BigInt(value) : value}`;
}

/** Throws if the value cannot be compared. */
function toText(result, mostValues) {
  let left = mostValues;
  const members = (entries, depth) => {
    const name = (key) => JSON.stringify(typeof key === 'string' ? key : text(key, depth + 1));
    return `{${entries.map(([key, value]) => `${name(key)}:${text(value, depth + 1)}`).sort()}}`;
  };
  const text = (value, depth) => {
    if (--left < 0) {
      throw new Error('it holds too many values');
    }
    if (depth > DEEPEST) {
      throw new Error('it contains itself, or is nested too deeply');
    }
    if (value == null || typeof value === 'boolean' || typeof value === 'string') {
      return JSON.stringify(value ?? null);
    }
    if (typeof value === 'number' || typeof value === 'bigint') {
      return number(value);
    }
    if (value instanceof Uint8Array || value instanceof ArrayBuffer) {
      return `"bytes ${Buffer.from(value).toString('hex')}"`;
    }
    if (value instanceof Map) {
      return members([...value], depth);
    }
    if (value instanceof Set) {
      return `{"set":[${Array.from(value, (item) => text(item, depth + 1)).sort()}]}`;
    }
    if (Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value)) {
      return `[${Array.from(value, (item) => text(item, depth + 1))}]`;
    }
    if (typeof value.toJSON === 'function') {
      return text(value.toJSON(), depth + 1);
    }
    const isPlain = [Object.prototype, null].includes(Object.getPrototypeOf(value));
    if (value instanceof Error) {
      return text([value.name, value.message], depth + 1);
    }
    const hidesFields = () => Object.keys(value).length === 0 || /this\.#/.test(value.constructor);
    if (isLazy(value) || (!isPlain && hidesFields())) {
      throw new Error(`a ${kindOf(value)} does not show its value`);
    }
    return members(Object.entries(value), depth);
  };
  return text(result, 0);
}

function itemsOf(value) {
  if (Array.isArray(value) || value instanceof Set || value instanceof Map) {
    return value.values();
  }
  return Object.getPrototypeOf(value) === Object.prototype ? Object.values(value) : [];
}

/**
 * What a result or an item of it is, if that has its work still to do. A snippet that awaits may
 * well have waited for the promises that it gives.
 */
function lazyKind(value, awaits, depth = 0) {
  if (typeof value !== 'object' || value === null) {
    return null;
  }
  if (isLazy(value) || (!awaits && typeof value.then === 'function')) {
    return kindOf(value);
  }
  for (const item of depth < LAZY_LEVELS ? itemsOf(value) : []) {
    const kind = lazyKind(item, awaits, depth + 1);
    if (kind) {
      return kind;
    }
  }
  return null;
}

module.exports = { isLazy, lazyKind, toText };
