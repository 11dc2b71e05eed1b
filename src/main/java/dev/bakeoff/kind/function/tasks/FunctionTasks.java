package dev.bakeoff.kind.function.tasks;

import dev.bakeoff.worker.Task;
import dev.bakeoff.worker.TaskRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tasks that come before a function's trials, with their messages. */
public final class FunctionTasks {
  public static final Task<Code, Compiled> COMPILE =
      new Task<>("compile", Code.class, Compiled.class);

  private FunctionTasks() {}

  /** A text of the user's, with the name that messages and stack frames give it. */
  public record Part(String name, String text) {}

  /**
   * All of one contender's code. The last three are for Java.
   *
   * @param classes the folder to compile it into; null to check only its syntax
   */
  public record Code(
      List<Part> init,
      @Nullable Part each,
      Part code,
      List<String> classPath,
      boolean preview,
      @Nullable String classes)
      implements TaskRequest {
    public Code into(Path folder) {
      return new Code(init, each, code, classPath, preview, folder.toString());
    }

    public List<Part> parts() {
      List<Part> parts = new ArrayList<>(init);
      if (each != null) {
        parts.add(each);
      }
      parts.add(code);
      return parts;
    }
  }

  /** An error in a part, whose lines and columns count from 1. */
  public record Mistake(String part, int line, int column, String message) {}

  /**
   * What compiling gave.
   *
   * @param version of the runtime
   * @param executable for Python, the interpreter behind whatever script started it
   * @param generated for Java, the class that was made
   */
  public record Compiled(
      String version,
      @Nullable Mistake mistake,
      @Nullable String executable,
      @Nullable Generated generated) {}

  /**
   * The class that holds a Java snippet.
   *
   * @param places for each line of its source, where the user wrote it, as in {@code --init:2}
   */
  public record Generated(String className, List<String> places) {
    public static final String SIMPLE_NAME = "BakeoffSnippet";
  }
}
