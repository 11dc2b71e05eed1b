package dev.bakeoff.kind.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A run is not resumed after an edit to code that it loaded, even outside the project. */
class LoadedCodeIT extends Cli {
  private static final String RUN = "functions -r 1 --warmup-time 1ms -z 2ms --out j --resume ";

  /** The folder {@code state} is outside the working folder. */
  private String outside(String name) {
    return state.resolve(name).toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          python3 | --lang python | lib.py | x = 1 | import sys; sys.path.append("@"); import lib
          python3 | --lang python --setup true | lib.py | x = 1 | import sys; sys.path.append("@"); import lib
          node | --lang node | lib.cjs | exports.x = 1 | require("@/lib.cjs").x
          node | --lang node | lib.mjs | export const x = 1 | (await import("@/lib.mjs")).x
          """)
  void anEditedModuleIsNamed(String program, String flags, String file, String text, String code)
      throws Exception {
    Programs.require(program);
    String snippet = code.replace("@", state.toString());
    write(outside(file), text);
    bakeoff(RUN + flags, snippet).expect(0);
    bakeoff(RUN + flags, snippet).expect(0);
    write(outside(file), text + "0");
    bakeoff(RUN + flags, snippet).expectRefusal(file + " has changed");
  }

  @Test
  void aLargePackageKeepsTheJournalSmallAndEveryFileCounts() throws Exception {
    Programs.require("python3");
    for (int i = 100; i < 400; i++) {
      write(outside("m" + i + ".py"), "x = 1");
    }
    environment.put("PYTHONPATH", state.toString());
    String[] code = {"--init", "for i in range(100, 400): __import__('m' + str(i))", "1"};
    bakeoff(RUN + "--lang python", code).expect(0);
    assertThat(lines("j").get(0).length()).isLessThan(10_000);
    write(outside("m399.py"), "x = 10");
    bakeoff(RUN + "--lang python", code).expectRefusal("a loaded module or class has changed");
  }

  @Test
  void aRevisionStandsForTheModulesInItsCheckout() throws Exception {
    Programs.require("python3");
    Programs.require("git");
    write("lexer.py", "token = 'comma'");
    shell("git init -q && git add . && git -c user.name=a -c user.email=a@localhost commit -qm one")
        .expect(0);
    String run = RUN + "--lang python --git-rev HEAD,.";
    String[] code = {"--init", "import lexer", "lexer.token"};
    bakeoff(run, code).expect(0);
    assertThat(JSON.readTree(lines("j").get(0)).get("inputs").toString()).doesNotContain("lexer");
    bakeoff(run, code).expect(0);
    write("lexer.py", "token = 'colon'");
    bakeoff(run, code).expectRefusal("revision . has changed");
  }

  @Test
  void aRebuiltClassIsNamed() throws Exception {
    String run = RUN + "app.Sums#one --classpath";
    compile(1);
    bakeoff(run, outside("my classes")).expect(0);
    compile(2);
    bakeoff(run, outside("my classes")).expectRefusal("Sums.class has changed");
  }

  private void compile(int result) throws Exception {
    String source = outside("Sums.java");
    write(source, "package app; class Sums { static int one() { return " + result + "; } }");
    assertThat(
            ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.out, System.err, "-d", outside("my classes"), source))
        .isZero();
  }
}
