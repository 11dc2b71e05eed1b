package dev.bakeoff.process;

import com.sun.jna.Memory;
import com.sun.jna.Native;
import dev.bakeoff.model.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Turns Bakeoff's process into another program. */
public final class Exec {
  private static final int CANNOT_RUN = 126;
  private static final int NOT_FOUND = 127;

  private Exec() {}

  /** On Linux this returns only on failure; elsewhere it runs a child. Gives the exit code. */
  public static int become(List<String> command, Consumer<String> complain) {
    Optional<Path> program = Shell.find(command.get(0), Path.of(""), Map.of());
    if (program.isEmpty()) {
      complain.accept(command.get(0) + " is not found, or is not executable");
      return NOT_FOUND;
    }
    try {
      if (!Launcher.isLinux()) {
        return new ProcessBuilder(command).inheritIO().start().onExit().join().exitValue();
      }
      Proc.list("/proc/self/fd").stream()
          .map(Integer::valueOf)
          .filter(fd -> fd > 2)
          .forEach(fd -> Libc.fcntl(fd, Libc.F_SETFD, 1));
      Memory none = new Memory(128);
      none.clear();
      Libc.sigprocmask(Libc.SIG_SETMASK, none, null);
      Libc.execve(
          OsText.encode(program.get().toString()),
          Libc.strings(command),
          Libc.environment(OsText.userEnvironment()));
      throw new IOException(Libc.strerror(Native.getLastError()));
    } catch (IOException e) {
      complain.accept("cannot run " + command.get(0) + ": " + BadInput.explain(e));
      return CANNOT_RUN;
    }
  }
}
