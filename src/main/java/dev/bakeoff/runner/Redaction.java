package dev.bakeoff.runner;

import dev.bakeoff.journal.Masked;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.process.Shell;
import dev.bakeoff.secret.Masker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Applies the allow-list to a run that was recorded without it: by release 0.1.0, or by another
 * tool. Its figures stay as they are. Its digests go, since nothing tells what they depend on.
 */
public final class Redaction {
  private Redaction() {}

  public static Run of(Run run) {
    return of(run, new Masker());
  }

  /** Also hides what the masker knows already, and teaches it what this run must not show. */
  public static Run of(Run run, Masker masker) {
    if (run.provenance().sources().allowListed()) {
      return run;
    }
    Run plain = ReleasedSettings.respelled(run);
    StudySecrets.learn(plain, masker);
    return new Masked(masker).run(plain, masked(run.provenance(), masker));
  }

  private static Provenance masked(Provenance origin, Masker masker) {
    Map<String, List<String>> flags = new TreeMap<>();
    origin.settings().forEach((flag, text) -> flags.put(flag, Shell.words(text)));

    Map<String, String> settings = new TreeMap<>(origin.settings());
    flags.forEach(
        (flag, words) -> {
          List<String> masked = masker.mask(words);
          if (!masked.equals(words)) {
            settings.put(flag, Shell.join(masked));
          }
        });
    Map<String, String> tools = new LinkedHashMap<>(origin.tools());
    tools.remove(Origins.UNCOMMITTED_CHANGES);
    return new Provenance(
        origin.id(),
        origin.started(),
        origin.seed(),
        masker.mask(origin.commandLine()),
        origin.spec(),
        settings,
        origin.display(),
        origin.machine(),
        tools,
        Map.of(),
        null,
        StudySources.masked(origin.sources(), masker));
  }
}
