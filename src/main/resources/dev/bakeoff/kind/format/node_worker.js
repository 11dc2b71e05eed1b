// Bakeoff's worker for JSON, v8 and any module in node_modules. See docs/worker-protocol.md.
'use strict';
const fs = require('node:fs');
const { Problem, firstLine, loadCodec, loadCompressor } = require('./node_codecs.js');
const { parseData, isObject, children, step, difference } = require('./node_trees.js');
const { Channel, compilerNanos } = require('./protocol.js');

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

/** Passes each input to the operation, this many times over. */
function timedCalls(operation, inputs, calls) {
  for (let i = 0; i < calls; i++) {
    for (const input of inputs) {
      sink[0] = operation(input);
    }
  }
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

  loadMessages() {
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
    this.messages ??= this.loadMessages();
    this.encoded = this.roundTrip(this.messages);
    this.operations = {
      encode: [this.encode, this.messages], decode: [this.decode, this.encoded], convert: [this.toTable, this.messages],
    };
    return { size: this.encoded.reduce((sum, bytes) => sum + bytes.length, 0) };
  }

  parts() {
    return { operations: this.table ? ['convert'] : [] };
  }

  time(name, calls) {
    const [operation, inputs] = this.operations[name];
    const count = Number(calls);
    const start = process.hrtime.bigint();
    timedCalls(operation, inputs, count);
    return { nanos: Number(process.hrtime.bigint() - start) };
  }

  state() {
    // Only a native module can share the work of a call that returns at once among threads.
    return { compiler_nanos: compilerNanos(), helpers: Object.keys(require.cache).some((file) => file.endsWith('.node')) };
  }

  save() {
    const pieces = this.encoded.flatMap((bytes) => {
      const length = Buffer.alloc(4);
      length.writeUInt32BE(bytes.length);
      return this.request.each_record ? [length, bytes] : [bytes];
    });
    withScratch(this.request.encoded, (file) => fs.writeFileSync(file, Buffer.concat(pieces)));
    if (this.codec.givesText) {
      withScratch(textMark(this.request), (file) => fs.writeFileSync(file, ''));
    }
  }

  restore() {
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

/** importHere imports a module as a file in the working folder would. */
module.exports = async (importHere) => {
  const channel = new Channel(0, 1);
  let job;
  for (const [word, rest] of channel) {
    try {
      if (word === 'open') {
        const request = JSON.parse(rest);
        job = new Job(request, await loadCodec(request.codec, fs.existsSync(textMark(request)), importHere));
        channel.answer(word, { version: job.codec.version });
      } else {
        channel.answer(word, job[word](...rest.split(' ')));
      }
    } catch (error) {
      const trace = String(error?.stack ?? error).split('\n').slice(0, 4).join('\n');
      const problem = error instanceof Problem ? error : new Problem('failed', trace);
      channel.answer(problem.status, problem.fields);
    }
  }
  // A module's timer or socket must not keep the worker alive.
  process.exit(0);
};
