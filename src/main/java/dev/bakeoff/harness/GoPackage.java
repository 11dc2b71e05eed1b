package dev.bakeoff.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A Go package that has benchmarks.
 *
 * @param folder where its program runs, as under {@code go test}
 * @param program where its test program is built
 */
record GoPackage(GoTool tool, String importPath, Path folder, Path program) {
  /** The same package with another build of its program. */
  GoPackage builtAt(Path other) {
    return new GoPackage(tool, importPath, folder, other);
  }

  /** The command that runs no tests. The user's words come last, since a plain one ends flags. */
  List<String> command(List<String> flags, GoWords words) {
    List<String> command =
        new ArrayList<>(List.of(program.toString(), "-test.run=^$", "-test.paniconexit0"));
    command.addAll(flags);
    command.addAll(words.program);
    return command;
  }

  Map<String, String> variables() {
    return Map.of("PWD", folder.toString());
  }

  /** The pattern for this name and all below it. Go matches each level of a name by itself. */
  static String pattern(String name) {
    return "^" + name.replaceAll("[\\\\.+*?()|\\[\\]{}^$]", "\\\\$0").replace("/", "$/^") + "$";
  }
}
