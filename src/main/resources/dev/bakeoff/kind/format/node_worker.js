// Bakeoff's worker for JSON, v8 and any module in node_modules. See docs/worker-protocol.md.
'use strict';
const fs = require('node:fs');
const { Problem, firstLine, loadCodec, loadCompressor } = require('./node_codecs.js');
const { parseData, isObject, children, step, difference } = require('./node_trees.js');

const WARMUP_TURN_SECONDS = 0.1;

/** Each result is stored here, so that the JIT cannot drop the work. */
const sink = [null];

/** Trouble with Bakeoff's own files, such as a full disk, stops the study and fails nobody. */
function withScratch(file, use) {
  try {
    return use(file);
  } catch (error) {
    throw new Problem('failed', `cannot use the scratch file ${file}: ${error.code}; make room there, or set TMPDIR`,
      { stop_study: true });
  }
}

/** Runs for at least this many seconds, and at least once. Returns the count and the seconds. */
function repeat([operation, inputs], seconds) {
  const start = performance.now();
  let [now, count, batch] = [start, 0, 1];
  while (count === 0 || now - start < seconds * 1000) {
    const before = now;
    for (let i = 0; i < batch; i++) {
      for (const input of inputs) {
        sink[0] = operation(input);
      }
    }
    now = performance.now();
    count += batch;
    batch *= now - before < 1 ? 2 : 1;
  }
  return [count, (now - start) / 1000];
}

/** It is one write, and starts a new line, so that what a module prints cannot get into it. */
function answer(words) {
  fs.writeSync(1, `\n@bakeoff ${words}\n`);
}

/** It blocks, so that no timer of a module's runs while a rival is being timed. */
function readLine() {
  const buffer = Buffer.alloc(256);
  let line = '';
  while (!line.endsWith('\n')) {
    const count = fs.readSync(0, buffer);
    if (count === 0) {
      process.exit(1); // Bakeoff has gone.
    }
    line += buffer.toString('latin1', 0, count);
  }
  return line.trim();
}

/** A file that tells a worker which only decodes that the module works on text. */
function textMark(request) {
  return `${request.encoded}.text`;
}

class Job {
  constructor(request, codec) {
    this.request = request;
    this.codec = codec;
    this.key = request.records_key;
    this.path = `$${this.key === null ? '' : step(this.key)}`;
    this.table = request.layout === 'table';
    this.compressor = request.compress && loadCompressor(request.compress, request.level);
  }

  records(document) {
    return this.key === null ? document : document[this.key];
  }

  replaced(document, part) {
    return this.key === null ? part : { ...document, [this.key]: part };
  }

  toTable = (document) => {
    const records = this.records(document);
    const header = Object.keys(records[0]);
    return this.replaced(document, { header, rows: records.map((record) => header.map((key) => record[key])) });
  };

  fromTable(document) {
    const { header, rows } = this.records(document);
    return this.replaced(document, rows.map((row) => Object.fromEntries(header.map((key, i) => [key, row[i]]))));
  }

  encode = (message) => {
    const bytes = this.codec.encode(this.table ? this.toTable(message) : message);
    return this.compressor ? this.compressor.compress(bytes) : bytes;
  };

  decode = (bytes) => {
    const tree = this.codec.decode(this.compressor ? this.compressor.decompress(bytes) : bytes);
    return this.table ? this.fromTable(tree) : tree;
  };

  messages() {
    const bytes = withScratch(this.request.data, fs.readFileSync);
    const document = this.request.raw ? bytes : parseData(bytes.toString());
    const messages = this.request.each_record ? this.records(document) : [document];
    for (const [number, message] of this.table ? messages.entries() : []) {
      const keys = this.records(message).map((record) => isObject(record) && JSON.stringify(Object.keys(record).sort()));
      const odd = keys.findIndex((each) => !each || each !== keys[0]);
      if (odd >= 0) {
        const path = this.request.each_record ? `$[${number}]` : this.path;
        throw new Problem('unsupported', `${path}[${odd}]: a table needs objects that all have the same keys`);
      }
    }
    return messages;
  }

  /** Whether the module itself refuses it in this way, without the layout or the compressor. */
  refuses(node, refusal) {
    try {
      this.codec.decode(Buffer.from(this.codec.encode(node)));
      return false;
    } catch (error) {
      return firstLine(error) === firstLine(refusal);
    }
  }

  culprit(node, refusal) {
    const [key, child] = [...children(node)].find(([, each]) => this.refuses(each, refusal)) ?? [];
    return key === undefined ? '' : step(key) + this.culprit(child, refusal);
  }

  roundTrip(messages) {
    return messages.map((message, index) => {
      const path = this.request.each_record ? `${this.path}[${index}]` : '$';
      let [bytes, back] = [];
      try {
        // A module may write its next message over this one, so it is copied.
        bytes = Buffer.from(this.encode(message));
        back = this.decode(bytes);
      } catch (error) {
        // Libraries refuse data with errors of any class. One that throws the same for {} is broken.
        if (error instanceof Problem || (!(error instanceof RangeError) && this.refuses({}, error))) {
          throw error;
        }
        throw new Problem('unsupported', `${path}${this.culprit(message, error)}: ${firstLine(error)}`);
      }
      const found = difference(message, back);
      if (found) {
        // JSON has no NaN, and writes null for it, as it is documented to.
        throw new Problem(this.request.codec === 'JSON' ? 'unsupported' : 'wrong', path + found);
      }
      return bytes;
    });
  }

  verify() {
    const messages = this.messages();
    const encoded = this.roundTrip(messages);
    const parts = encoded.flatMap((bytes) => {
      const length = Buffer.alloc(4);
      length.writeUInt32BE(bytes.length);
      return this.request.each_record ? [length, bytes] : [bytes];
    });
    withScratch(this.request.encoded, (file) => fs.writeFileSync(file, Buffer.concat(parts)));
    if (this.codec.givesText) {
      withScratch(textMark(this.request), (file) => fs.writeFileSync(file, ''));
    }
    const reply = { size: encoded.reduce((sum, bytes) => sum + bytes.length, 0), slices: true, version: this.codec.version };
    if (this.request.slices_wanted) {
      reply.operation_seconds = Math.max(repeat([this.encode, messages], 0)[1], repeat([this.decode, encoded], 0)[1]);
    }
    return reply;
  }

  /** The operations take turns, so that the JIT has the whole warm-up to finish with each. */
  warmOperations(messages) {
    const work = { encode: [this.encode, messages], decode: [this.decode, this.roundTrip(messages)] };
    const warmup = this.request.warmup_seconds;
    const spent = { encode: 0, decode: 0 };
    while (Math.min(spent.encode, spent.decode) < warmup) {
      for (const name of Object.keys(work).filter((each) => spent[each] < warmup)) {
        spent[name] += repeat(work[name], Math.min(warmup, WARMUP_TURN_SECONDS))[1];
      }
    }
    return this.table ? { ...work, convert: [this.toTable, messages] } : work;
  }

  slices() {
    const messages = this.messages();
    const work = this.warmOperations(messages);
    answer(`ready ${Object.keys(work).join(' ')}`);
    for (let line = readLine(); line !== 'end'; line = readLine()) {
      const [, name, nanoseconds] = line.split(' ');
      const [count, seconds] = repeat(work[name], nanoseconds / 1e9);
      answer(`timed ${count} ${Math.round(seconds * 1e9)}`);
    }
    this.roundTrip(messages);
  }

  time() {
    const messages = this.messages();
    const figures = {};
    for (const [name, work] of Object.entries(this.warmOperations(messages))) {
      const [count, seconds] = repeat(work, this.request.measure_seconds);
      figures[`${name}_time`] = seconds / count;
    }
    if (figures.decode_time < 0.2) {
      // A module that keeps state may only go wrong once it has been used for a while.
      this.roundTrip(messages);
    }
    return figures;
  }

  decodeOnce() {
    const bytes = withScratch(this.request.encoded, fs.readFileSync);
    if (!this.request.each_record) {
      sink[0] = this.decode(bytes);
      return;
    }
    for (let start = 4; start <= bytes.length; start += bytes.readUInt32BE(start - 4) + 4) {
      sink[0] = this.decode(bytes.subarray(start, start + bytes.readUInt32BE(start - 4)));
    }
  }
}

async function serve(request, importHere) {
  try {
    const job = new Job(request, await loadCodec(request.codec, fs.existsSync(textMark(request)), importHere));
    const tasks = { verify: job.verify, time: job.time, slices: job.slices, decode: job.decodeOnce, idle: () => {} };
    return { status: 'ok', ...tasks[request.task].call(job) };
  } catch (error) {
    const trace = String(error?.stack ?? error).split('\n').slice(0, 4).join('\n');
    return error instanceof Problem ? error.reply : { status: 'failed', reason: trace };
  }
}

/** importHere imports a module as a file in the working folder would. */
module.exports = async (importHere, requestFile) => {
  const request = JSON.parse(fs.readFileSync(requestFile, 'utf8'));
  fs.writeFileSync(request.reply, JSON.stringify(await serve(request, importHere)));
  // A module's timer or socket must not keep the worker alive.
  process.exit(0);
};
