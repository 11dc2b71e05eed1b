/* eslint-disable no-unused-vars -- The snippets use them. */
const fs = require('node:fs');
const { Readable } = require('node:stream');

const numbers = Array.from({ length: 500 }, (_, i) => (i * 7919) % 503);
const byValue = (a, b) => a - b;
const wait = (millis = 1) => new Promise((done) => setTimeout(done, millis));

class Box {
  xs = [...numbers];
  #hidden = Float64Array.from(numbers);

  sortHidden() {
    this.#hidden.sort();
  }
}

function memoised(work) {
  const cache = new Map();
  return (n) => cache.get(n) ?? cache.set(n, work(n)).get(n);
}

function plain(n) {
  let sum = 0;
  for (let i = 0; i < n; i++) {
    sum += Math.sqrt(i);
  }
  return sum;
}

const box = new Box();
const items = numbers.values();
const stream = Readable.from(numbers);
const jobs = new Set(numbers);
const pair = [1, 2];
const table = {};
const out = Buffer.alloc(500);
const cached = memoised(plain);
let count = 0;
setInterval(() => Date.now(), 1);
