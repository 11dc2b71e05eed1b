package dev.bakeoff.runner;

import dev.bakeoff.journal.Masked;
import dev.bakeoff.journal.Settings;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Sources;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.process.Shell;
import dev.bakeoff.secret.MaskedFiles;
import dev.bakeoff.secret.Masker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.yaml.snakeyaml.error.YAMLException;

/**
 * Applies the allow-list to a run that was recorded without it: by release 0.1.0, or by another
 * tool. Its figures stay as they are. Its digests go, since nothing tells what they depend on.
 */
public final class Redaction {
  private final Masker masker;

  private Redaction(Masker masker) {
    this.masker = masker;
  }

  public static Run of(Run run) {
    return of(run, new Masker());
  }

  /** Also hides what the masker knows already, and teaches it what this run must not show. */
  public static Run of(Run run, Masker masker) {
    if (run.provenance().sources().allowListed()) {
      return run;
    }
    StudyHeader study = run.study();
    StudySecrets.learn(study.cases(), study.kind(), List.of(), masker);
    return new Masked(masker)
        .run(run, new Redaction(masker).provenance(run.provenance(), study.kind()));
  }

  private Provenance provenance(Provenance origin, String kind) {
    Map<String, List<String>> flags = new TreeMap<>();
    origin.settings().forEach((flag, text) -> flags.put(flag, Shell.words(text)));
    StudySecrets.learnFlags(flags, kind, masker);
    Sources sources = sources(origin.sources(), kind);
    Map<String, String> settings = new TreeMap<>(origin.settings());
    new Settings(flags)
        .withHiddenValues(masker)
        .forEach((flag, words) -> settings.put(flag, Shell.join(masker.mask(words))));
    Map<String, String> tools = new LinkedHashMap<>(origin.tools());
    tools.remove(Origins.UNCOMMITTED_CHANGES);
    return new Provenance(
        origin.id(),
        origin.started(),
        origin.seed(),
        masker.mask(origin.commandLine()),
        settings,
        origin.display(),
        origin.machine(),
        tools,
        Map.of(),
        null,
        sources);
  }

  private Sources sources(Sources sources, String kind) {
    String study = sources.study() == null ? null : study(sources.study(), kind);
    Map<String, String> files = new LinkedHashMap<>();
    sources
        .files()
        .forEach(
            (name, text) -> {
              StudySecrets.learnTemplate(name, text, masker);
              files.put(
                  masker.mask(name),
                  text.startsWith("(over 64 KiB")
                      ? StudySources.TOO_LARGE
                      : MaskedFiles.configuration(text, masker));
            });
    return new Sources(study, files, sources.commit(), true);
  }

  private String study(String text, String kind) {
    try {
      MaskedStudy study = new MaskedStudy(text, masker);
      study.learn(kind);
      return study.masked();
    } catch (YAMLException e) {
      return "# The journal's copy of the study is not YAML, so it could not be masked.\n";
    }
  }
}
