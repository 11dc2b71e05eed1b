package dev.bakeoff.profile;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Node's programs under {@code --explain}. The changes are gross, to hold on a busy machine. */
class NodeSamplerIT extends Cli {
  private static final String BRIEFLY = " -r 3 --explain-time 1s --out run.jsonl";

  /** V8 would inline it into its caller. */
  private static final String SPIN =
      "{ let x = 1; for (let i = 0; i < n; i++) x = (x * 31 + i) | 0; return x; }";

  @BeforeEach
  void requireNode() {
    Programs.require("node");
  }

  private Profiles profiles() {
    return JournalReader.read(dir.resolve("run.jsonl")).cases().get(0).profiles();
  }

  private Profile profile(int contender) {
    assertThat(profiles().problems()).isEmpty();
    return profiles().of(contender);
  }

  private static List<Frame> frames(Profile profile) {
    return profile.seconds().keySet().stream().flatMap(List::stream).distinct().toList();
  }

  private static List<String> names(Profile profile) {
    return frames(profile).stream().map(Frame::name).toList();
  }

  private static List<String> own(Profile profile) {
    return frames(profile).stream()
        .filter(Frame::isOwn)
        .map(frame -> (frame.name() + " " + frame.file()).strip())
        .toList();
  }

  /** The time of the stacks that have all of these functions. */
  private static double seconds(Profile profile, String... names) {
    return profile
        .mapped(
            stack ->
                stack.stream().map(Frame::name).toList().containsAll(List.of(names))
                    ? stack
                    : List.of())
        .total();
  }

  @Test
  void eachKindOfChangeIsNamedFirst() throws Exception {
    write(
        "a.mjs",
        """
        const change = process.argv[2], kept = new Array(50000);
        function callee(n) SPIN
        function renamed(n) SPIN
        function allocate(n) { for (let i = 0; i < n; i++) kept[(Math.random() * 5e4) | 0] = [{ i }]; }
        const work = change === 'renamed' ? renamed : callee;
        for (let i = 0; i < 20000; i++) {
          for (let k = change === 'calls' ? 6 : 1; k > 0; k--) work(change === 'slower' ? 1800 : 300);
          allocate(change === 'allocation' ? 50 : 0);
        }
        if (change === 'sleep') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
        """
            .replace("SPIN", SPIN));
    assertThat(namedFirst("slower", "calls", "allocation"))
        .containsExactly("callee", "callee", "allocate");
    assertThat(seconds(profile(3), "allocate", Frame.COLLECTOR.name()))
        .isGreaterThan(0.7 * seconds(profile(3), Frame.COLLECTOR.name()));
    assertThat(namedFirst("sleep", "renamed").get(0)).isEqualTo(Frame.WAITING.name());
    assertThat(own(profile(2))).contains("renamed a.mjs").doesNotContain("callee a.mjs");
  }

  private List<String> namedFirst(String... changes) throws Exception {
    Files.deleteIfExists(dir.resolve("run.jsonl"));
    String[] commands =
        Stream.concat(Stream.of("none"), Stream.of(changes))
            .map(change -> "node a.mjs " + change)
            .toArray(String[]::new);
    String flags = "--order rounds -r 6 --explain-time 15s --summary - --out run.jsonl";
    List<String> names = new ArrayList<>();
    for (JsonNode each : bakeoff(flags, commands).expect(0).first().get("explanations")) {
      names.add(each.at("/functions/0/name").asText());
    }
    return names;
  }

  @Test
  void childrenAndThreadsAreSeenHoweverTheyEnd() throws Exception {
    write("node_modules/dep/index.js", "module.exports = function installed(n) " + SPIN);
    write("linked/index.js", "module.exports = function linked(n) " + SPIN);
    Files.createSymbolicLink(dir.resolve("node_modules/linked"), dir.resolve("linked"));
    write("preload.js", "globalThis.N = 1e7;");
    write(
        "a b%.js",
        """
        const { fork, spawnSync } = require('child_process');
        const { Worker, parentPort } = require('worker_threads');
        const assert = require('assert');
        class A {
          run(n) SPIN
        }
        class B {
          run(n) SPIN
        }
        function throws(n) SPIN
        function inThread(n) SPIN
        function killed(n) SPIN
        function atExit(n) SPIN
        function outer() {
          [N].map((n) => SPIN);
        }
        if (parentPort) {
          parentPort.postMessage(inThread(N));
          for (;;);
        } else if (process.argv[2] === 'throws') {
          throw throws(N);
        } else if (process.send) {
          setTimeout(() => process.send(killed(N)), 50);
          process.on('message', () => {});
        } else {
          new A().run(N), new B().run(N), outer(), require('dep')(N), require('linked')(N);
          assert.equal(spawnSync('node', [__filename, 'throws']).status, 1);
          process.on('exit', () => atExit(N));
          const worker = new Worker(__filename).on('message', async () => {
            await worker.terminate();
            const child = fork(__filename).on('message', () => child.kill());
            child.on('exit', (code, signal) => process.exit(signal === 'SIGTERM' ? 0 : 1));
          });
        }
        """
            .replace("SPIN", SPIN));
    environment.put("NODE_OPTIONS", "--require ./preload.js");
    environment.put("TMPDIR", Files.createDirectory(state.resolve("a \"b\",%p")).toString());
    bakeoff("--order rounds --timeout 60s" + BRIEFLY, "true", "node 'a b%.js'").expect(0);
    assertThat(own(profile(1)))
        .containsAll(
            Stream.of(
                    "A.run",
                    "B.run",
                    "(anonymous in outer)",
                    "throws",
                    "inThread",
                    "killed",
                    "atExit")
                .map(name -> name + " a b%.js")
                .toList())
        .contains("linked linked/index.js")
        .noneMatch(frame -> frame.startsWith("installed") || frame.contains("node_sampler"));
    assertThat(names(profile(1))).contains("installed", Frame.START_UP.name());
  }

  @Test
  void aBlockedCallIsNoCpuTime() throws Exception {
    write(
        "a.js",
        """
        function reads() { require('fs').readFileSync(0); }
        function spawns() { require('child_process').execSync('sleep 0.5'); }
        reads(), spawns();
        """);
    bakeoff("--order rounds" + BRIEFLY, "true", "sleep 1 | node a.js").expect(0);
    Profile cpu = profile(1).mapped(stack -> stack.contains(Frame.WAITING) ? List.of() : stack);
    assertThat(seconds(profile(1), "spawns", Frame.WAITING.name())).isPositive();
    assertThat(seconds(cpu, "reads") + seconds(cpu, "spawns")).isLessThan(0.15);
  }

  @Test
  void aProcessThatLeavesNoSamplesIsNotLeftOutSilently() throws Exception {
    write("a.js", "process.kill(process.pid, 'SIGKILL');");
    write("b.js", "(function (n) " + SPIN + ")(1e8);");
    bakeoff("--order rounds" + BRIEFLY, "true", "node a.js; sleep 0.05", "NODE_OPTIONS= node b.js")
        .expect(0);
    assertThat(profiles().problems().get(1)).contains("Node process was killed");
    assertThat(profiles().problems().get(2)).contains("NODE_OPTIONS");
  }

  @Test
  void aFunctionsProfileHasItsCallsAlone() throws Exception {
    write("init.js", "function atInit(n) " + SPIN + "\nfunction work(n) " + SPIN + "\natInit(1e7)");
    bakeoff(
            "functions --lang node --init-file init.js" + BRIEFLY,
            "--init",
            "function renew(n) " + SPIN,
            "--each",
            "renew(1e4)",
            "work(1e4)",
            "work(4e4)")
        .expect(0);
    assertThat(own(profile(1))).containsExactly("work init.js");
    assertThat(seconds(profile(1), "(snippet)", "work")).isGreaterThan(0.7 * profile(1).total());
  }

  @Test
  void aCodecsProfileHasBothDirections() throws Exception {
    write("data.json", "[{\"a\": 1}]");
    write(
        "codec.js",
        """
        function onWriting(n) SPIN
        function onReading(n) SPIN
        exports.encode = (tree) => (onWriting(1e4), JSON.stringify(tree));
        exports.decode = (text) => (onReading(1e4), JSON.parse(text));
        """
            .replace("SPIN", SPIN));
    bakeoff("formats data.json --codecs node:JSON,node:./codec.js" + BRIEFLY).expect(0);
    assertThat(own(profile(1))).contains("onWriting codec.js", "onReading codec.js");
    assertThat(names(profile(1))).doesNotContain("verify", "timedCalls", Frame.START_UP.name());
  }

  @Test
  void aServersProfileHasItsRequestsAlone() throws Exception {
    write(
        "server.js",
        """
        function atStart(n) SPIN
        function render(n) SPIN
        atStart(1e7);
        require('http').createServer((request, response) => response.end('' + render(process.argv[3])))
          .listen(process.argv[2], '127.0.0.1');
        """
            .replace("SPIN", SPIN));
    write(
        "study.yaml",
        """
        load: {url: "http://127.0.0.1:{app.port}/", duration: 200ms, warmup-time: 100ms, connections: 2}
        contenders:
          a: {services: {app: {start: "node server.js {port} 10000"}}}
          b: {services: {app: {start: "node server.js {port} 100000"}}}
        """);
    bakeoff("study study.yaml" + BRIEFLY).expect(0);
    assertThat(own(profile(1))).contains("render server.js").doesNotContain("atStart server.js");
  }

  @Test
  void vitestsFunctionsHaveTheirPlacesInTheSource() throws Exception {
    Path modules = ROOT.resolve("target/vitest/node_modules");
    Programs.need(Files.exists(modules), "vitest (npm install --prefix target/vitest vitest@4)");
    Files.createSymbolicLink(dir.resolve("node_modules"), modules);
    write("package.json", "{\"type\": \"module\"}");
    write(".gitignore", "node_modules\n");
    write(
        "a.bench.ts",
        """
        import { bench } from 'vitest';
        import { work, steps } from './lib';
        bench('work', () => { work(steps); });
        """);
    String library =
        "interface Gone {\n  a: 1;\n}\n\nexport function work(n: number) " + SPIN + "\n";
    String commit = "git add -A && git -c user.name=t -c user.email=t@example.com commit -qm c";
    write("lib.ts", library + "export const steps = 1e4;");
    shell("git init -q && " + commit).expect(0);
    write("lib.ts", library + "export const steps = 5e4;");
    shell(commit).expect(0);
    bakeoff("suite vitest --git-rev HEAD~,HEAD -z 10ms" + BRIEFLY).expect(0);
    assertThat(frames(profile(1)))
        .anyMatch(it -> it.name().equals("work") && it.file().equals("lib.ts") && it.line() == 5);
    assertThat(seconds(profile(1), "work")).isGreaterThan(0.7 * profile(1).total());
    assertThat(names(profile(1))).doesNotContain("timedCall", "runSuite");
  }
}
