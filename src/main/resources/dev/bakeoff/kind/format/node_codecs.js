// Finds a module's two functions, and Node's compressors.
'use strict';
const { createRequire } = require('node:module');
const fs = require('node:fs');
const path = require('node:path');
const v8 = require('node:v8');
const zlib = require('node:zlib');

const OWN = { JSON, v8 };
const USUAL_NAMES = [
  ['encode', 'decode'], ['pack', 'unpack'], ['serialize', 'deserialize'], ['stringify', 'parse'],
  ['dump', 'load'], ['dumps', 'loads'], ['compress', 'decompress'],
];
const requireHere = createRequire(path.join(process.cwd(), 'index.js'));

/** Answers a request with a status in place of the request's own word. */
class Problem extends Error {
  constructor(status, reason, more = {}) {
    super(reason);
    this.status = status;
    this.fields = { reason, ...more };
  }
}

function firstLine(error) {
  return String(error?.message ?? error).split('\n')[0];
}

async function loadModule(name, importHere) {
  try {
    return Object.hasOwn(OWN, name) ? OWN[name] : requireHere(name);
  } catch (notRequired) {
    try {
      // A package may be an ES module only.
      return await importHere(name);
    } catch (notImported) {
      const missing = notImported.code === 'ERR_MODULE_NOT_FOUND';
      throw new Problem('failed', `Node cannot load ${name} (${firstLine(missing ? notRequired : notImported)})`
        + (missing && !/^[./]/.test(name) ? `; install it with npm in ${process.cwd()}` : ''));
    }
  }
}

/** The function at a path such as "default.encode", bound to its owner; undefined if there is none. */
function member(module, dotted) {
  const names = dotted.split('.');
  const owner = names.slice(0, -1).reduce((object, name) => object?.[name], module);
  return typeof owner?.[names.at(-1)] === 'function' ? owner[names.at(-1)].bind(owner) : undefined;
}

function versionOf(name) {
  const packageName = name.split('/').slice(0, name.startsWith('@') ? 2 : 1).join('/');
  const manifest = (requireHere.resolve.paths(name) ?? [])
    .map((folder) => path.join(folder, packageName, 'package.json'))
    .find((file) => fs.existsSync(file));
  const version = manifest && !Object.hasOwn(OWN, name) && requireHere(manifest).version;
  return `${version ? `${version} on ` : ''}Node ${process.versions.node}`;
}

/** Takes MODULE or MODULE:ENCODE:DECODE. Its encode gives bytes, so text pays for its UTF-8. */
async function loadCodec(codec, givesText, importHere) {
  const [name, ...given] = codec.split(':');
  const module = await loadModule(name, importHere);
  const pairs = (given.length ? [given] : USUAL_NAMES)
    .flatMap((pair) => [module, module?.default].map((owner) => pair.map((each) => member(owner, each))));
  const [write, read] = pairs.find((pair) => pair.every(Boolean)) ?? [];
  if (!write) {
    throw new Problem('failed', `the module ${name} lacks ${given.join(' or ') || 'a usual pair such as encode and decode'}; `
      + `name its functions as in node:${name}:ENCODE:DECODE`);
  }
  const loaded = {
    version: versionOf(name),
    givesText,
    decode: (bytes) => read(loaded.givesText ? bytes.toString() : bytes),
    encode(tree) {
      const result = write(tree);
      loaded.givesText = typeof result === 'string';
      if (result instanceof Uint8Array) {
        return result;
      }
      if (loaded.givesText || result instanceof ArrayBuffer) {
        return Buffer.from(result);
      }
      throw new Problem('failed', `the module ${name} must encode to bytes or text at once, `
        + `and gave ${result instanceof Promise ? 'a promise' : typeof result}`);
    },
  };
  return loaded;
}

/** Node has no lz4 or snappy, and zstd only from 22.15. */
function loadCompressor(name, level) {
  const { BROTLI_PARAM_QUALITY, ZSTD_c_compressionLevel } = zlib.constants;
  const [compress, decompress, options] = {
    gzip: [zlib.gzipSync, zlib.gunzipSync, { level }],
    zlib: [zlib.deflateSync, zlib.inflateSync, { level }],
    brotli: [zlib.brotliCompressSync, zlib.brotliDecompressSync, { params: { [BROTLI_PARAM_QUALITY]: level } }],
    zstd: [zlib.zstdCompressSync, zlib.zstdDecompressSync, { params: { [ZSTD_c_compressionLevel]: level } }],
  }[name] ?? [];
  if (!compress) {
    throw new Problem('unsupported', `Node ${process.versions.node} has no ${name}`);
  }
  return { compress: (bytes) => compress(bytes, options), decompress };
}

module.exports = { Problem, firstLine, loadCodec, loadCompressor };
