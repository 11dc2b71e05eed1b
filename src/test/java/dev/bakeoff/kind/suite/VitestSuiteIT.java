package dev.bakeoff.kind.suite;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The benchmarks bring their own clock, so that their times are exact on any machine. */
class VitestSuiteIT extends Cli {
  private static final Path MODULES = ROOT.resolve("target/vitest/node_modules");

  /** Queueing on a busy machine is taken out of the times, whatever their clock. */
  private static final Offset<Double> NEAR = Offset.offset(0.4);

  private static final String CLOCK =
      """
      let millis = 0;
      globalThis.spend = (seconds) => { millis += 1000 * seconds; };
      globalThis.timed = { now: () => millis };
      """;

  private static final String BENCHMARKS =
      """
      import { bench, describe } from 'vitest';
      import { cost } from 'library';
      import { one } from '@/one';
      describe('a/b (c)', () => {
        describe('"é" [x]+', () => bench('parse', () => spend(cost as number), timed));
        bench('parse', async () => { await null; spend(one); }, timed);
        bench('parse', () => spend(2), timed);
        bench.skip('later', () => {});
        bench('throws', () => { throw new Error('boom'); });
      });
      let inputs: number[];
      bench('counted', () => spend(inputs.pop()!.valueOf()),
        { ...timed, time: 0, iterations: 2, setup: () => { inputs = [3, 3]; spend(100); } });
      """;

  @BeforeEach
  void install() throws Exception {
    Programs.require("node");
    Programs.need(Files.exists(MODULES), "vitest (npm install --prefix target/vitest vitest@4)");
    write("package.json", "{\"type\": \"module\"}");
    write("clock.js", CLOCK);
  }

  @Test
  void eachRevisionOfAWorkspaceRunsItsOwnCodeWithItsConfiguration() throws Exception {
    write(".gitignore", "node_modules\n");
    write(
        "vitest.config.ts",
        """
        export default {
          resolve: { alias: { '@': import.meta.dirname + '/src' } },
          test: { setupFiles: ['./clock.js'], benchmark: { outputJson: 'results.json' } },
        };
        """);
    write("src/one.ts", "export const one: number = 1;");
    write("library/package.json", "{\"name\": \"library\", \"type\": \"module\"}");
    write("library/index.js", "export const cost = 1;");
    write("a b.bench.ts", BENCHMARKS + "bench('gone', () => spend(1), timed);");
    String commit = "git add -A && git -c user.name=t -c user.email=t@example.com commit -qm c";
    shell("cp -a '" + MODULES + "' . && ln -s ../library node_modules && git init -q && " + commit)
        .expect(0);
    write("library/index.js", "export const cost = 5;");
    write("a b.bench.ts", BENCHMARKS + "bench('new', () => spend(1), timed);");
    write("broken.bench.ts", "import './missing';");
    shell(commit + " && touch .git/before").expect(0);

    Map<String, JsonNode> cases =
        Benchmarks.byName(
            bakeoff("suite vitest --git-rev HEAD~,HEAD -r 3 -z 10ms --fail-if-worse 5% --summary -")
                .expect(1));

    JsonNode planted = cases.get("a b.bench.ts > a/b (c) > \"é\" [x]+ > parse");
    assertThat(mean(planted, 0, "call_time")).isCloseTo(1, NEAR);
    assertThat(mean(planted, 1, "call_time")).isCloseTo(5, NEAR);
    String group = "a b.bench.ts > a/b (c) > ";
    assertThat(mean(cases.get(group + "parse"), 1, "call_time")).isCloseTo(1, NEAR);
    assertThat(mean(cases.get(group + "parse #2"), 1, "call_time")).isCloseTo(2, NEAR);
    assertThat(mean(cases.get("a b.bench.ts > counted"), 1, "call_time")).isCloseTo(3, NEAR);
    assertThat(each(cases.get(group + "later"), "status")).containsOnly("unsupported");
    assertThat(each(cases.get(group + "throws"), "reason")).containsOnly("Error: boom");
    assertThat(each(cases.get("a b.bench.ts > new"), "status"))
        .containsExactly("unsupported", "ok");
    assertThat(each(cases.get("a b.bench.ts > gone"), "status"))
        .containsExactly("ok", "unsupported");
    assertThat(each(cases.get("broken.bench.ts"), "reason").get(1)).contains("./missing");
    assertThat(shell("find . -name .git -prune -o -mindepth 1 -newer .git/before -print").out())
        .isEmpty();
  }

  @Test
  void theOthersGoOnAfterAHangOrACrashInEachProjectAndPool() throws Exception {
    Files.createSymbolicLink(dir.resolve("node_modules"), MODULES);
    write(
        "vitest.config.js",
        """
        export default { test: { globalSetup: './global.js', projects: [
          { test: { name: 'one', setupFiles: './clock.js', benchmark: { include: ['*.bench.js'] } } },
          { test: { name: 'two', setupFiles: './clock.js', benchmark: { include: ['z.bench.js'] },
                    pool: 'threads', environment: './like-jsdom.js' } },
        ] } };
        """);
    write(
        "global.js",
        """
        import fs from 'node:fs';
        export const teardown = () => fs.writeFileSync('torn-down-' + process.pid, '');
        """);
    write(
        "like-jsdom.js",
        "export default { name: 'web', viteEnvironment: 'client', setup: () => ({ teardown() {} })"
            + " };");
    write("crash.bench.js", "process.kill(process.pid, 'SIGKILL');");
    write(
        "hang.bench.js",
        """
        import fs from 'node:fs';
        import { bench } from 'vitest';
        bench('hangs', () => { fs.appendFileSync('pids', process.pid + '\\n'); for (;;); });
        bench('rejects', () => { Promise.reject(new Error('nobody waits')); });
        bench('after', () => spend(1), timed);
        """);
    write(
        "z.bench.js",
        """
        import { bench } from 'vitest';
        import { isMainThread } from 'node:worker_threads';
        bench('x', () => {});
        bench.only('where', () => spend(isMainThread ? 1 : 9), timed);
        """);

    Map<String, JsonNode> cases =
        Benchmarks.byName(bakeoff("suite vitest -r 1 -z 10ms --timeout 5s --summary -").expect(1));

    assertThat(each(cases.get("|one| crash.bench.js"), "status")).containsExactly("failed");
    assertThat(each(cases.get("|one| hang.bench.js > hangs"), "reason").get(0))
        .contains("timed out");
    assertThat(each(cases.get("|one| hang.bench.js > rejects"), "reason").get(0))
        .contains("nobody waits");
    assertThat(each(cases.get("|one| hang.bench.js > after"), "status")).containsExactly("ok");
    assertThat(each(cases.get("|one| z.bench.js > x"), "status")).containsExactly("unsupported");
    assertThat(mean(cases.get("|one| z.bench.js > where"), 0, "call_time")).isCloseTo(1, NEAR);
    assertThat(mean(cases.get("|two| z.bench.js > where"), 0, "call_time")).isCloseTo(9, NEAR);
    assertThat(alive("pids")).isEmpty();
    // One process listed the files, and three served to the end.
    assertThat(shell("ls torn-down-*").out().lines()).hasSizeGreaterThanOrEqualTo(4);
  }

  @Test
  void mistakesAreRefusedWithTheirCause() throws Exception {
    bakeoff("suite vitest").expectRefusal("run npm install");
    write("node_modules/vitest/package.json", "{\"name\": \"vitest\", \"version\": \"5.0.0\"}");
    bakeoff("suite vitest").expectRefusal("only versions 2 to 4");
    shell("rm -r node_modules && ln -s '" + MODULES + "' .").expect(0);
    write("a.bench.js", "import { bench } from 'vitest'; bench('x', () => {});");
    bakeoff("suite vitest a.bench nothing -- -t x --no-isolate")
        .expectRefusal("nothing has no benchmark");
    bakeoff("suite vitest -- --outputJson x").expectRefusal("--outputJson cannot be used");
    bakeoff("suite vitest -- --poll forks").expectRefusal("has no option --poll");
  }
}
