package dev.bakeoff.kind.function.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaCompilationTest {
  @TempDir Path classes;

  private FunctionTasks.Generated compile(String init, String code) throws Exception {
    return new JavaCompilation(
            new FunctionTasks.Code(
                List.of(new FunctionTasks.Part("--init", init)),
                null,
                new FunctionTasks.Part("snippet", code),
                List.of(),
                false,
                classes.toString()))
        .run();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
              static final int x = 7; | x | int | 7
              int x = 7 | return x + 1; | int | 7
              var x = new ArrayList<String>(); x.add("a;b"); | x.get(0) // the first | java.util.ArrayList | [a;b]
              import java.time.*; Duration x = Duration.ofDays(1); | x.toHours(); | java.time.Duration | PT24H
              private int twice(int n) { return 2 * n; } long y = 1, x = twice(3); | twice(1) | long | 6
              record P(int a) {} P x; x = new P(1); | if (x.a() > 0) { x.a(); } | BakeoffSnippet$P | P[a=1]
              var x = List.of(1, 2.0, "a"); | x.size() | java.util.List | [1, 2.0, a]
          var x = 'a'; | x | char | a
          var x = new ArrayList<Long>() {{ add(1L); }}; | x.get(0) + 1 | java.util.ArrayList | [1]
          char x = ';'; for (int i = 0; i < 2; i++) x++; | Thread.yield() | char | =
          """)
  void whatInitDeclaresIsAFieldThatIsNoConstant(String init, String code, String type, String value)
      throws Exception {
    String name = compile(init, code).className();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      Class<?> snippet = loader.loadClass(name);
      snippet.getMethod("$init").invoke(null);
      snippet.getMethod("$call").invoke(null);
      Field x = snippet.getDeclaredField("x");
      x.setAccessible(true);
      assertThat(Modifier.isFinal(x.getModifiers())).isFalse();
      assertThat(x.getType().getName() + " " + x.get(null)).isEqualTo(type + " " + value);
    }
  }

  @Test
  void aMistakeOnALaterLineIsPlacedInTheUsersText() {
    assertThatThrownBy(() -> compile("int a = 1;\nint f() {\n  return b;\n}", "f()"))
        .isInstanceOfSatisfying(
            CompileError.class,
            error ->
                assertThat(error.mistake())
                    .isEqualTo(
                        new FunctionTasks.Mistake(
                            "--init", 3, 10, "cannot find symbol; symbol: variable b")));
  }
}
