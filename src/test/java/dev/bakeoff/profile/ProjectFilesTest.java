package dev.bakeoff.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Frame.Role;
import dev.bakeoff.model.Profile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectFilesTest {
  @TempDir Path dir;

  private void write(String name, String text) throws IOException {
    Files.createDirectories(dir.resolve(name).getParent());
    Files.writeString(dir.resolve(name), text);
  }

  /** Writes both revisions of a file. Each OLD becomes NEW, and lines with GONE are deleted. */
  private String revise(String file, String text) throws IOException {
    String after = text.replace("OLD", "NEW").replaceAll(".*GONE.*\n", "");
    write("old/" + file, text.replaceAll(".*ADDED.*\n", ""));
    write("new/" + file, after);
    return after;
  }

  private List<Frame> place(Frame... stack) {
    return new ProjectFiles(dir.resolve("new"), dir.resolve("old"))
        .place(new Profile(Map.of(List.of(stack), 1.0)))
        .seconds()
        .keySet()
        .iterator()
        .next();
  }

  private List<String> changed(Stream<Frame> frames) {
    return place(frames.toArray(Frame[]::new)).stream()
        .filter(frame -> frame.role() == Role.CHANGED)
        .map(Frame::name)
        .toList();
  }

  /** Which have changed, of the functions whose first lines hold these words. */
  private List<String> changedByLine(String file, String text, String... starts)
      throws IOException {
    String after = revise(file, text);
    return changed(
        Stream.of(starts)
            .map(
                start -> {
                  int line = after.substring(0, after.indexOf(start)).split("\n", -1).length;
                  return new Frame(start, dir + "/new/" + file, line, Role.OWN);
                }));
  }

  private List<String> changedByName(String file, String... names) {
    return changed(Stream.of(names).map(name -> own(name, file)));
  }

  private static Frame own(String name, String file) {
    return new Frame(name, file, 0, Role.OWN);
  }

  @Test
  void noPathOfTheMachineIsLeft() throws IOException {
    write("new/src/a.py", "");
    Files.createSymbolicLink(dir.resolve("link"), dir.resolve("new"));
    assertThat(
            place(
                own("f", dir + "/link/src/a.py"),
                own("f", dir + "/newer/b.py"),
                own("f", "../../home/me/c.js"),
                Frame.library("f", dir + "/new/.venv/lib/python3.12/site-packages/yaml/x.py"),
                Frame.library("f", "/usr/lib/python3.11/json/decoder.py"),
                Frame.library("f", dir + "/new/node_modules/a/node_modules/@b/c/index.js"),
                Frame.library("f", "/usr/lib/x86_64-linux-gnu/libc.so.6"),
                Frame.library("f", "node:internal/fs/utils"),
                Frame.WAITING))
        .extracting(Frame::file)
        .containsExactly(
            "src/a.py",
            "b.py",
            "c.js",
            "yaml/x.py",
            "json/decoder.py",
            "@b/c/index.js",
            "libc.so.6",
            "node:internal/fs/utils",
            "");
  }

  @Test
  void theProjectsOwnInstalledModuleIsItsSource() throws IOException {
    revise("src/mine/a.py", "def f():\n    OLD\n");
    write("new/src/mine/__init__.py", "");
    write("new/src/mine/six.py", "");
    String installed = dir + "/venv/lib/python3.12/site-packages/";
    assertThat(
            place(
                new Frame("f", installed + "mine/a.py", 1, Role.LIBRARY),
                Frame.library("g", installed + "six.py")))
        .containsExactly(
            new Frame("f", "src/mine/a.py", 1, Role.CHANGED), Frame.library("g", "six.py"));
  }

  @Test
  void aClassWithoutSourceIsALibrarysOnlyIfOthersHaveOne() throws IOException {
    revise("core/src/a/b/Outer.java", "");
    revise("core/src/a/b/Util.kt", "");
    Frame stranger = own("Gson.toJson", "com/google/Gson.java");
    assertThat(place(stranger)).containsExactly(stranger);
    assertThat(
            place(
                stranger,
                own("Outer.f", "a/b/Outer.java"),
                own("UtilKt.f", "a/b/UtilKt.java"),
                own("Helper.f", "a/b/Helper.java")))
        .containsExactly(
            Frame.library("Gson.toJson", "com/google/Gson.java"),
            own("Outer.f", "core/src/a/b/Outer.java"),
            own("UtilKt.f", "core/src/a/b/Util.kt"),
            own("Helper.f", "a/b/Helper.java"));
  }

  @Test
  void aMovedFileHasChangedOnlyWhereItsTextHas() throws IOException {
    write("old/a.py", "def f():\n    1\ndef g():\n    1\n");
    write("new/src/a.py", "def f():\n    1\ndef g():\n    2\n");
    String file = dir + "/new/src/a.py";
    assertThat(
            changed(
                Stream.of(new Frame("f", file, 1, Role.OWN), new Frame("g", file, 3, Role.OWN))))
        .containsExactly("g");
  }

  @Test
  void pythonsFunctionsEndWhereTheirIndentationDoes() throws IOException {
    String text =
        """
        import ADDED
        @cache(
            size=1,
        )
        def decorated(
            a,
        ):
            s = '''
        text'''
        # A comment
            return OLD

        def same(): return '`' + 1 // 2

        # OLD
        try:
            OLD
        except E:
            pass
        class A:
            def shorter(self):
                a()
                GONE()
            def kept(self):
                pass
            def fresh(self): ADDED
        """;
    assertThat(changedByLine("a.py", text, "@cache", "same", "shorter", "kept", "fresh"))
        .containsExactly("@cache", "shorter", "fresh");
  }

  @Test
  void goAndJavaScriptFunctionsAreFoundByTheirLines() throws IOException {
    String go =
        """
        func before() {
        }

        // OLD
        func labelled() {
        outer:
          each(func(inner int) {
            a()
          })
          OLD()
        }
        """;
    assertThat(changedByLine("a.go", go, "before", "labelled", "inner"))
        .containsExactly("labelled");
    String js =
        """
        class A {
          kept() { return '/*'; }
          #hidden({
            a,
          }) {
            return `
        ${OLD}`;
          }
          after() {
          }
        }
        """;
    assertThat(changedByLine("a.js", js, "kept", "#hidden", "after")).containsExactly("#hidden");
  }

  @Test
  void javasMethodsAreFoundByTheirNamesAndClasses() throws IOException {
    revise(
        "src/p/A.java",
        """
        class A {
          A() { OLD(); }
          void run() {
            callee();
          }
          <T> List<T> caller(
              int a) throws java.io.IOException {
            if (callee(OLD)) {
              each(() -> callee(OLD));
            }
            return a > 0 ? 1 + callee(OLD) : null;
          }
          int callee() {
          }
          static class B {
            @Override
            public void run() {
              OLD();
            }
          }
        }
        """);
    assertThat(
            changedByName(
                "p/A.java",
                "A.<init>",
                "A.run",
                "A.caller",
                "A.lambda$caller",
                "A.callee",
                "A$B.run"))
        .containsExactly("A.<init>", "A.caller", "A.lambda$caller", "A$B.run");
  }

  @Test
  void nativeFunctionsAreFoundInAnySource() throws IOException {
    revise(
        "src/a.cc",
        """
        int declared(int OLD);
        static int
        plain(void)
        {
        #ifdef X
          return declared(OLD);
        #endif
        }
        Out& operator<<(Out& out, const A& a) { return OLD; }
        A::A(int a) : size(a) { OLD; }
        int A::size() const { return OLD; }
        int B::size() const { return 1; }
        int size() { return 1; }
        template <class T> struct C {
         public:
          int size() noexcept { return 1; }
          int add() { return OLD; }
        };
        """);
    revise(
        "src/lib.rs",
        """
        impl<'a> Iterator for Lexer<'a> {
            fn next<F>(&'a mut self) -> Option<u8>
            where
                F: Fn(),
            {
                if helper(OLD) {
                }
            }
        }
        impl Iterator for Other {
            fn next(&mut self) {}
        }
        pub fn helper() {}
        """);
    String program = dir + "/new/build/app";
    String[] touched = {
      "plain",
      "plain::{lambda}",
      "ns::operator<<",
      "A::A",
      "ns::A::size",
      "C::add",
      "<my::Lexer as core::iter::Iterator>::next",
      "my::<impl core::iter::Iterator for my::Lexer>::next::{closure}"
    };
    assertThat(changedByName(program, touched)).containsExactly(touched);
    assertThat(
            changedByName(
                program,
                "declared",
                "size",
                "B::size",
                "C::size",
                "my::helper",
                "<my::Other as core::iter::Iterator>::next"))
        .isEmpty();
  }
}
