package dev.bakeoff.journal;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where journals go by default, and the note of which one is the latest. */
public final class StateFolder {
  private StateFolder() {}

  private static Path folder() {
    String state = requireNonNullElse(System.getenv("XDG_STATE_HOME"), "");
    if (state.startsWith("/")) {
      return Path.of(state, "bakeoff");
    }
    return Path.of(
        requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")),
        ".local",
        "state",
        "bakeoff");
  }

  public static Path newJournal(String id) {
    try {
      return Files.createDirectories(folder()).resolve(id + ".jsonl");
    } catch (IOException e) {
      throw new BadInput(
          "cannot keep journals in " + folder() + ": " + BadInput.explain(e) + "; give --out FILE");
    }
  }

  public static void noteLatest(Path journal) {
    try {
      Files.writeString(
          Files.createDirectories(folder()).resolve("latest"), journal.toAbsolutePath().toString());
    } catch (IOException e) {
      // A read-only home must not stop a run that has its own --out.
    }
  }

  public static Path latest() {
    try {
      return Path.of(Files.readString(folder().resolve("latest")));
    } catch (IOException e) {
      throw new BadInput(
          "there is no journal in " + folder() + " yet; run a comparison, or name a file");
    }
  }
}
