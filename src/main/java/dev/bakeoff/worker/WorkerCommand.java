package dev.bakeoff.worker;

import dev.bakeoff.process.Conversation;
import dev.bakeoff.process.HashSeed;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.Proc;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How to start a worker.
 *
 * @param words the program and its arguments
 * @param directory its working folder
 * @param timeout how long Bakeoff may wait for it in all, or null for no limit
 * @param environment added to the user's
 */
public record WorkerCommand(
    List<String> words,
    Path directory,
    @Nullable Duration timeout,
    Map<String, String> environment) {
  public WorkerCommand(List<String> words, Path directory, @Nullable Duration timeout) {
    this(words, directory, timeout, Jvm.ENVIRONMENT);
  }

  /** This command for a trial, with its round's {@link HashSeed}. */
  public WorkerCommand inRound(int round) {
    Map<String, String> seeded = new HashMap<>(environment);
    HashSeed.addTo(seeded, round);
    return new WorkerCommand(words, directory, timeout, seeded);
  }

  /** Tells a worker for Python the user's own limit on the stack, which a shared layout raises. */
  public static void addStackLimit(Map<String, String> environment) {
    Matcher limit =
        Pattern.compile("Max stack size +(\\d+)").matcher(Proc.read("/proc/self/limits"));
    environment.put("BAKEOFF_STACK_BYTES", limit.find() ? limit.group(1) : "0");
  }

  /** Whether a user wrote the worker, and may need help with the protocol. */
  boolean isUsers() {
    return words.contains(Protocol.VERSION_ARGUMENT);
  }

  Conversation.Start toStart(OptionalInt layout) {
    return new Conversation.Start(words, directory, environment, timeout, Protocol.MARK, layout);
  }
}
