package dev.bakeoff.journal;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Where journals go by default, and the notes of where every run is and which is the latest. */
public final class StateFolder {
  private StateFolder() {}

  static Path folder() {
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

  /** Notes a run as the latest, and adds it to those that {@link SavedRuns} finds. */
  public static void note(Path journal, Provenance run) {
    SavedRuns.Entry entry =
        new SavedRuns.Entry(
            run.id(),
            journal.toAbsolutePath().normalize().toString(),
            Path.of("").toAbsolutePath().toString());
    try {
      Files.writeString(
          Files.createDirectories(folder()).resolve(SavedRuns.INDEX),
          Json.line(entry) + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
      Files.writeString(folder().resolve("latest"), journal.toAbsolutePath().toString());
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
