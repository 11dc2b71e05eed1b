// Runs a project's own vitest, with its own configuration, but with Bakeoff's benchmark runner.
// VitestHarness.java writes the job. One with a "file" is served, and any other is listed.
'use strict';
const childProcess = require('node:child_process');
const fs = require('node:fs');
const { createRequire, syncBuiltinESMExports } = require('node:module');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { Channel, sampler } = require('./protocol.js');
const { benchmarksOf } = require('./vitest_runner.js');

const job = JSON.parse(process.argv[2]);

/** The options that would make vitest do something else than run each benchmark, with the reasons. */
const REFUSED = [
  [['watch', 'ui', 'api', 'standalone', 'mergeReports', 'help', 'version'], 'Bakeoff runs the benchmarks itself'],
  [['outputJson', 'outputFile', 'reporter', 'compare'], "vitest reports nothing here; use Bakeoff's exports"],
  [['coverage', 'inspect', 'inspectBrk'], 'it would change the times'],
  [['changed', 'shard'], "every contender must run the same files; use Bakeoff's --filter or --shard"],
  [['browser'], 'benchmarks in a browser cannot be timed'],
];

/** A mistake of the user's, which no other revision would mend. */
class Refusal extends Error {}

/** The project's copy of vitest, which may be installed further up, as in a workspace. */
function findVitest() {
  let manifest;
  try {
    manifest = createRequire(path.resolve('package.json')).resolve('vitest/package.json');
  } catch {
    throw new Error('vitest is not installed in this project; run npm install, or give that as --setup');
  }
  const { version, exports } = require(manifest);
  if (!/^[234]\./.test(version)) {
    throw new Error(`vitest ${version} cannot be run, only versions 2 to 4; bakeoff report reads the JSON of others`);
  }
  const entry = (name) => {
    const target = exports[name].import ?? exports[name];
    return path.join(path.dirname(manifest), target.default ?? target);
  };
  return { version, entry, program: path.join(path.dirname(manifest), 'vitest.mjs') };
}

/** vitest's parser lets any flag through, and only its command would refuse an unknown one. */
function requireKnownFlags(program) {
  const plain = (flag) => flag.replace(/^--no-|-/g, '').toLowerCase();
  const flagsIn = (words) => words.flatMap((word) => word.match(/^--?[a-z][\w-]*/i) ?? []);
  const help = childProcess.execFileSync(process.execPath, [program, 'bench', '--help', '--expand-help'], { encoding: 'utf8' });
  const known = flagsIn(help.split(/\s+/)).map(plain);
  const unknown = flagsIn(job.words).find((flag) => !known.includes(plain(flag)));
  if (unknown) {
    throw new Refusal(`vitest bench has no option ${unknown}`);
  }
}

function optionsOf(api) {
  const { filter, options } = api.parseCLI(['vitest', 'bench', ...job.words]);
  if (filter.length > 0) {
    throw new Refusal(`${filter[0]} is no option of vitest; give files before the --`);
  }
  for (const [names, reason] of REFUSED) {
    const name = names.find((each) => options[each] && options[each].enabled !== false);
    if (name) {
      throw new Refusal(`vitest's --${name} cannot be used: ${reason}`);
    }
  }
  return options;
}

/** vitest wants a runner as an ES module, which must extend the class of that very copy. */
function writeRunner(entry) {
  const runner = JSON.stringify(require.resolve('./vitest_runner.js'));
  fs.mkdirSync(job.folder, { recursive: true });
  const file = path.join(fs.realpathSync(job.folder), 'runner.mjs');
  fs.writeFileSync(file, `
    import { createRequire } from 'node:module';
    import { NodeBenchmarkRunner } from ${JSON.stringify(entry('./runners'))};
    import * as suite from ${JSON.stringify(entry('./suite'))};
    export default createRequire(${runner})(${runner})
      .extend(NodeBenchmarkRunner, suite, ${Boolean(job.file)});`);
  return file;
}

/** Lets a pool's process talk to Bakeoff directly, so that this one sleeps during the calls. */
function lendPipesToForks() {
  const fork = childProcess.fork;
  childProcess.fork = (script, words, options) => fork(script, words,
    /[\\/](vitest|tinypool)[\\/]dist[\\/]/.test(script)
      ? { ...options, stdio: ['pipe', 'pipe', 'pipe', 'ipc', 0, 1] } : options);
  syncBuiltinESMExports();
}

/** Hides how versions 2, 3 and 4 differ. */
class Session {
  static async open() {
    const { version, entry, program } = findVitest();
    if (!job.file && job.words.length > 0) {
      requireKnownFlags(program);
    }
    // vitest's own command sets these before it loads the configuration.
    Object.assign(process.env, { TEST: 'true', VITEST: 'true', NODE_ENV: process.env.NODE_ENV ?? 'test' });
    const api = await import(pathToFileURL(entry('./node')));
    const options = { ...optionsOf(api), run: true, watch: false, cache: false, api: false, ui: false };
    const vitest = await api.createVitest('benchmark', options, { cacheDir: path.join(job.folder, 'cache') });
    // A reporter would write the files that the configuration names.
    vitest.reporters = [];
    const runner = writeRunner(entry);
    for (const project of vitest.projects) {
      project.config.runner = runner;
      // For an environment such as jsdom, vite loads only files from the folders that it allows.
      (project.vite ?? project.server).config.server.fs.allow.push(path.dirname(runner));
    }
    return Object.assign(new Session(), { version, vitest });
  }

  /** The files that these filters choose, once for each project that runs them. */
  async files(filters) {
    const { vitest } = this;
    const specs = await (vitest.globTestSpecifications ?? vitest.globTestFiles).call(vitest, filters);
    return specs.map((spec) => {
      const [project, file] = spec.moduleId ? [spec.project, spec.moduleId] : spec;
      const { config } = project.workspaceProject ?? project;
      const name = config.name ?? '';
      const isRoot = (project.vite ?? project.server) === (vitest.vite ?? vitest.server);
      const part = (isRoot || !name ? '' : `|${name}| `) + path.relative(config.root, file);
      return { spec, config, file, project: name, part };
    }).sort((a, b) => (a.part < b.part ? -1 : 1));
  }

  /** Loads a file and hands it to the runner. Returns its benchmarks, or throws why it cannot. */
  async run({ spec, config, file, project }) {
    const { vitest } = this;
    if (config.browser?.enabled) {
      throw new Error('benchmarks in a browser cannot be timed; choose others with -- --project NAME');
    }
    await (vitest.runTestSpecifications ?? vitest.runFiles).call(vitest, [spec], false);
    const task = vitest.state.getFiles().find((each) => each.filepath === file && (each.projectName ?? '') === project);
    const isEmpty = (error) => /^No test (suite )?found in/.test(error.message);
    const error = [...task?.result?.errors ?? [], ...vitest.state.getUnhandledErrors()].find((each) => !isEmpty(each));
    if (error || !task) {
      throw error ?? new Error('vitest did not run it');
    }
    return benchmarksOf(task).map(({ id, names, mode }) => ({ id, names, mode }))
      // What the user's own pattern leaves out is not worth a mention.
      .filter(({ mode }) => mode === 'run' || !vitest.config.testNamePattern);
  }
}

function describe(error) {
  return [error?.message ?? error, error?.cause?.message].filter(Boolean).join(': ');
}

function fail(error) {
  console.error(describe(error));
  process.exit(1);
}

/** The listing is saved after each file, so that Bakeoff can tell which one hung or crashed. */
async function list(session) {
  const listing = { version: session.version, node: process.versions.node, unmatched: [] };
  for (const target of job.targets) {
    if ((await session.files([target])).length === 0) {
      listing.unmatched.push(target);
    }
  }
  const files = await session.files(job.targets);
  listing.files = files.map(({ file, project, part }) => ({ file, project, part }));
  const save = () => fs.writeFileSync(job.listing, JSON.stringify(listing));
  save();
  for (let i = job.first; i < files.length; i++) {
    try {
      listing.files[i].benchmarks = await session.run(files[i]);
    } catch (error) {
      listing.files[i].error = describe(error);
    }
    save();
  }
}

async function serve(session, deadline) {
  const loaded = () => clearTimeout(deadline);
  session.vitest.reporters = [{ onCollected: loaded, onTestModuleCollected: loaded }];
  const files = await session.files([job.file]);
  await session.run(files.find(({ file, project }) => file === job.file && project === job.project));
}

async function main() {
  sampler?.save(); // This thread makes no calls, so sampling it would only slow the loading.
  try {
    const deadline = job.file && setTimeout(() => fail(new Error('it timed out while loading')), job.loadMillis);
    if (job.file) {
      lendPipesToForks();
    }
    const session = await Session.open();
    await (job.file ? serve(session, deadline) : list(session));
    // This runs the project's global teardown. A pool that does not stop is not waited for.
    await Promise.race([session.vitest.close(), new Promise((resolve) => setTimeout(resolve, 5000))]);
    if (job.file) {
      new Channel(0, 1).answer('end');
    }
    process.exit(0);
  } catch (error) {
    if (!job.file && error instanceof Refusal) {
      fs.writeFileSync(job.listing, JSON.stringify({ refused: error.message }));
    }
    fail(error);
  }
}

main();
