package dev.bakeoff.process;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands Bakeoff's process over to another program. The start script does the {@code exec}, since
 * Java could only do it with a native library, which a read-only system has nowhere to unpack.
 */
public final class Exec {
  private static final int CANNOT_RUN = 126;
  private static final int NOT_FOUND = 127;
  private static final int KILLED = 137;

  /** The exit code that tells the start script to replace itself with the command. */
  private static final @Nullable Integer GO_AHEAD = Integer.getInteger("bakeoff.goAhead");

  private Exec() {}

  /**
   * Hands over to the command, and returns the code that the JVM must exit with. Without a start
   * script, the command runs as a child instead.
   */
  public static int become(List<String> command, Consumer<String> complain) {
    if (Shell.find(command.get(0), Path.of(""), Map.of()).isEmpty()) {
      complain.accept(command.get(0) + " is not found, or is not executable");
      return NOT_FOUND;
    }
    if (GO_AHEAD != null) {
      return GO_AHEAD;
    }
    try {
      return new ProcessBuilder(command).inheritIO().start().onExit().join().exitValue();
    } catch (IOException e) {
      complain.accept("cannot run " + command.get(0) + ": " + BadInput.explain(e));
      return CANNOT_RUN;
    }
  }

  /**
   * Makes this JVM exit when the process that waits for it dies: its start script, or a program
   * that uses the Java library. Otherwise {@code kill -9} would end only that process.
   */
  public static void dieWithStartScript() {
    long script = Long.getLong("bakeoff.script", 0);
    if (script != 0) {
      Background.repeat(
          () -> {
            ProcessHandle ancestor = ProcessHandle.current();
            while (ancestor != null && ancestor.pid() != script) {
              ancestor = ancestor.parent().orElse(null);
            }
            if (ancestor == null) {
              ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
              Runtime.getRuntime().halt(KILLED);
            }
          });
    }
  }
}
