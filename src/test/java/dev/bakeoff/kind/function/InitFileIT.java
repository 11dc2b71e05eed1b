package dev.bakeoff.kind.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Code that runs in its own runtime gives the same values in a worker. */
class InitFileIT extends Cli {
  private static final String SAME = "functions -r 1 --warmup-time 1ms -z 2ms --same-output ";

  @BeforeEach
  void copyFiles() throws Exception {
    Programs.require("node");
    Programs.require("python3");
    FileUtils.copyDirectory(
        ROOT.resolve("src/test/resources/faults/functions").toFile(), dir.toFile());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          node | relative.mjs | fill(2) | [0, 1]
          node | meta.mjs | here.href.slice(-7) | "/bench/"
          node | comment.mjs | join("a", basename("b/c")) | "a/c"
          python | data.py | text[:5] | "const"
          """)
  void aFileFindsWhatIsBesideIt(String language, String file, String code, String value)
      throws Exception {
    bakeoff(SAME + "--lang " + language + " --init-file bench/" + file, code, value).expect(0);
  }

  @Test
  void everyFormOfAModuleWorksAndOtherCodeLoadsFromTheWorkingFolder() throws Exception {
    write("bench/d.json", "{\"a\": 1}");
    write("bench/c.cjs", "module.exports = 'beside'");
    write("c.cjs", "module.exports = 'here'");
    write(
        "bench/all.mjs",
        """
        #!/usr/bin/env node
        // import gone from "./gone.js"
        import d from "./d.json" with {type: "json"}
        import beside, * as all from './c.cjs'; import { createRequire } from 'module'
        import { sep as slash, // it's "paths", from {here}
          /* the whole */ default as path } from "node:path"
        const require = createRequire(import.meta.url)
        const text = `
        import a from "b"`, url = "http://x"; export const required = require('./c.cjs')
        export { slash }
        export * from "../lib.mjs"
        export default { a: 1 }
        export async function late() { return (await import("../lib.mjs")).fill(size) }
        """);
    bakeoff(
            SAME + "--lang node --init-file bench/all.mjs --init",
            "const size = 2; import here from './c.cjs'",
            "[d.a, beside, required, here, require('./c.cjs'), await late(), text, slash]",
            "[1, 'beside', 'beside', 'here', 'here', [0, 1], '\\nimport a from \"b\"', '/']")
        .expect(0);
  }

  /** Python 3.14 made the fork server the default. */
  @ParameterizedTest
  @ValueSource(strings = {"forkserver", "spawn"})
  void aPoolsProcessesSeeAllOfInit(String method) throws Exception {
    write(
        "bench/pool.py",
        "import multiprocessing\nmultiprocessing.set_start_method('%s', force=True)\n%s"
            .formatted(method, read("pool.py")));
    bakeoff(
            SAME + "--lang python --timeout 60s --init-file bench/pool.py",
            "pool.map(f, range(4))",
            "[0, 3, 6, 9]")
        .expect(0);
  }

  @Test
  void nodeRunsWithItsScratchFolderInsideAPackageOfModules() throws Exception {
    write("package.json", "{\"type\": \"module\"}");
    environment.put("TMPDIR", Files.createDirectory(dir.resolve("tmp")).toString());
    bakeoff(SAME + "--lang node 1+1 2").expect(0);
    write("d.json", "[1]");
    bakeoff("formats d.json --codecs node:JSON --sizes-only").expect(0);
  }

  @Test
  void pythonHasTheUsersStackLimitAndPath() throws Exception {
    write("elsewhere/lib.py", "from resource import *");
    environment.put("PYTHONPATH", dir.resolve("elsewhere").toString());
    String snippet = "import lib; assert lib.getrlimit(lib.RLIMIT_STACK)[0] == 4 << 20";
    assertThat(
            shell(
                    "ulimit -Ss 4096; %s functions --lang python -r 2 '%s'"
                        .formatted(BAKEOFF, snippet))
                .expect(0)
                .out())
        .contains("call_time");
  }
}
