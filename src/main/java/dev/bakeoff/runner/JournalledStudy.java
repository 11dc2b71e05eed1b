package dev.bakeoff.runner;

import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.journal.LocalNotes;
import dev.bakeoff.journal.Resumption;
import dev.bakeoff.journal.SavedRuns;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Spec;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Place;
import dev.bakeoff.plan.Setting;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Shell;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes a study of a journal's {@link Spec}, so that a run can go on without being described. */
public final class JournalledStudy {
  private final Spec spec;
  private final ContenderKind kind;
  private final OptionTable table;

  private JournalledStudy(Spec spec) {
    this.spec = spec;
    kind =
        Kinds.named(spec.kind())
            .orElseThrow(() -> new BadInput("there is no kind " + spec.kind() + " to resume"));
    table = OptionTable.of(Kinds.studyFileOptions(), kind.options());
  }

  /**
   * The study that continues a journal.
   *
   * @param given the limits and the options of the report that are to change
   */
  public static StudySpec resumed(Path journal, Options given, StudyReader studies) {
    for (Option<?> option : given.settings().keySet()) {
      if (option.is(Option.Role.IDENTITY)) {
        throw new BadInput(
            option.flag()
                + " cannot change when a run is resumed; leave it out, or start a new run");
      }
    }
    Run run = JournalReader.read(journal);
    Resumption.requireResumable(journal, run);
    requireRepeatable(run.provenance());
    Options changes = given.with(StudyOptions.OUT, journal).with(StudyOptions.RESUME, true);
    return new JournalledStudy(LocalNotes.spec(run.provenance()))
        .study(GateRequest.asOptions(run.study().gate()), changes, studies);
  }

  /**
   * Whether the run can go on only if it is described again, since a text that it needs is lost.
   */
  public static boolean lacksSecret(Provenance run) {
    Spec spec = LocalNotes.spec(run);
    // A study file still has its own secrets.
    List<?> needed =
        List.of(
            spec.options(), spec.report(), spec.wording().file() == null ? spec : spec.wording());
    return needed.toString().contains(Masker.MASK);
  }

  private static void requireRepeatable(Provenance run) {
    if (lacksSecret(run)) {
      throw new BadInput(
          "the command of the run "
              + run.shortId()
              + " has a secret, which its journal does not keep; repeat the command, and add"
              + " --resume "
              + run.shortId());
    }
    String directory = SavedRuns.withId(run.id()).map(SavedRuns.Entry::directory).orElse(null);
    if (directory != null && !directory.equals(Path.of("").toAbsolutePath().toString())) {
      throw new BadInput(
          "the run "
              + run.shortId()
              + " was started in another folder; first cd "
              + Shell.join(List.of(directory)));
    }
  }

  private StudySpec study(Options gate, Options changes, StudyReader studies) {
    Map<String, List<String>> texts = new HashMap<>(spec.wording().overrides());
    texts.putAll(spec.options());
    texts.putAll(spec.report());
    // A new limit takes the place of all the old ones, since any of those would hold it back.
    // A time limit alone does not, since it only bounds the rounds that the others ask for.
    if (SpecWriter.limitsOf(changes).keySet().stream()
        .allMatch(StudyOptions.TIME_LIMIT.name()::equals)) {
      spec.limits().forEach((name, limit) -> texts.put(name, List.of(limit.text())));
    }
    Options options = options(texts).overriddenBy(gate, table).overriddenBy(changes, table);
    String file = spec.wording().file();
    // The file is read again for what journals leave out: its secrets, and its services in full.
    return file != null
        ? studies.read(Path.of(file), options)
        : new StudySpec(
            kind,
            null,
            null,
            Path.of(spec.directory()),
            options,
            spec.cases().stream().map(this::caseOf).toList());
  }

  private CaseSpec caseOf(Spec.Case saved) {
    return new CaseSpec(
        saved.parameters(),
        saved.contenders().stream().map(this::contender).toList(),
        saved.input(),
        List.of());
  }

  private ContenderSpec contender(Spec.Contender saved) {
    return new ContenderSpec(
        saved.name(),
        saved.subject(),
        saved.parameters(),
        options(saved.options()),
        List.of(),
        Path.of(spec.directory()),
        null,
        null,
        Place.COMMAND_LINE);
  }

  private Options options(Map<String, List<String>> byName) {
    List<Setting<?>> settings = new ArrayList<>();
    byName.forEach(
        (name, texts) -> {
          Option<?> option =
              table
                  .named(name)
                  .orElseThrow(() -> new BadInput("the journal has the unknown option " + name));
          settings.add(Setting.read(option, texts, Place.COMMAND_LINE));
        });
    return Options.of(settings);
  }
}
