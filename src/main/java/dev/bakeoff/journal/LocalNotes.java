package dev.bakeoff.journal;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Spec;
import dev.bakeoff.model.Withheld;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;

/**
 * Keeps what is {@link Withheld} from a journal in the state folder, where only its owner can read
 * it. A journal can then be uploaded as it is, and still be resumed on the machine that wrote it.
 */
public final class LocalNotes {
  private LocalNotes() {}

  static void save(Provenance run) {
    Withheld withheld = run.withheld();
    if (withheld == null || withheld.isEmpty()) {
      return;
    }
    try {
      // A temporary file is its owner's alone from the start.
      Path note = Files.createTempFile(Files.createDirectories(folder()), "", "");
      Files.writeString(note, Json.line(withheld));
      Files.move(note, fileOf(run), StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      // A read-only home must not stop a run. Resuming it will say that the note is missing.
    }
  }

  /** Empty if nothing was withheld, or if the run was started with another state folder. */
  public static Optional<Withheld> of(Provenance run) {
    try {
      return Optional.of(Json.read(Files.readString(fileOf(run)), Withheld.class));
    } catch (IOException | BadInput missingOrDamaged) {
      return Optional.empty();
    }
  }

  /** The run's spec, with its hidden values if this machine has them. */
  public static Spec spec(Provenance run) {
    return of(run).map(Withheld::spec).orElse(run.spec());
  }

  static Path folder() {
    return StateFolder.folder().resolve("withheld");
  }

  /** The id is read from a journal, which anyone may have written. */
  private static Path fileOf(Provenance run) {
    return folder().resolve(run.id().replaceAll("[^\\w-]", "_") + ".json");
  }
}
