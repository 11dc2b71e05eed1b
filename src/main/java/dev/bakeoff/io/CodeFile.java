package dev.bakeoff.io;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;

/** Tells code from data, by a file's name and mode. */
public final class CodeFile {
  /** What an interpreter is handed by name. Other code in a command may well be its output. */
  private static final Set<String> SCRIPT_ENDINGS =
      Set.of("awk bash jar java jl js lua mjs php pl py r rb sh ts".split(" "));

  private static final Set<String> SOURCE_ENDINGS =
      Set.of(
          ("awk bash c cc cjs clj cmake cpp cs cts cxx dart el erl ex exs f90 fs go gradle groovy h"
               + " hh hpp hs java jl js jsx kt kts lisp lua m mjs mk ml mts nim php pl pm py pyx r"
               + " rb rkt rs s scala scm sed sh sql swift tcl ts tsx zig zsh")
              .split(" "));
  private static final Set<String> BUILT_ENDINGS =
      Set.of("a", "beam", "class", "dll", "dylib", "jar", "node", "o", "pyc", "so", "wasm", "whl");

  private CodeFile() {}

  /** Whether it is the sort of file that an interpreter runs. */
  public static boolean isScript(Path file) {
    return SCRIPT_ENDINGS.contains(endingOf(file)) && Files.isRegularFile(file);
  }

  /** Whether it is code that somebody wrote. */
  public static boolean isSource(Path file) {
    return SOURCE_ENDINGS.contains(endingOf(file)) && Files.isRegularFile(file);
  }

  /** Whether it is source code, a library or a program. */
  public static boolean isCode(Path file) {
    return isSource(file)
        || (Files.isRegularFile(file)
            && (BUILT_ENDINGS.contains(endingOf(file)) || Files.isExecutable(file)));
  }

  private static String endingOf(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.equals("Makefile")
        ? "mk"
        : FilenameUtils.getExtension(name).toLowerCase(Locale.ROOT);
  }
}
