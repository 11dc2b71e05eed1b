package dev.bakeoff.cli;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.cluster.ClusterOptions;
import dev.bakeoff.cluster.JobManifest;
import dev.bakeoff.cluster.JobRun;
import dev.bakeoff.cluster.Parcel;
import dev.bakeoff.journal.Journal;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.journal.StateFolder;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.runner.ExportTargets;
import dev.bakeoff.runner.MaskedErrors;
import dev.bakeoff.runner.ReportOptions;
import dev.bakeoff.runner.Sharding;
import dev.bakeoff.runner.StudyRunner;
import dev.bakeoff.runner.StudySecrets;
import dev.bakeoff.runner.StudySources;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.shard.Shards;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * {@code bakeoff study --kubernetes}: sends the shards out as a Job, and pools and reports what
 * comes back.
 */
final class OnKubernetes {
  private final Arguments arguments;
  private final StudySpec study;
  private final Masker masker;

  /** The study is not planned here, since its programs need exist only in the image. */
  OnKubernetes(Arguments arguments, StudySpec study) {
    this.arguments = arguments;
    this.study = study;
    this.masker = StudySecrets.of(study);
    for (Option<?> option :
        List.of(StudyOptions.SHARD, StudyOptions.RESUME, StudyOptions.GIT_REV)) {
      if (study.options().has(option)) {
        throw new BadInput(
            option.flag()
                + " cannot be combined with --kubernetes"
                + (option.equals(StudyOptions.GIT_REV)
                    ? ", since the repository does not travel; use --shard in a CI matrix"
                    : ""));
      }
    }
    Sharding.requireDivisible(study);
  }

  /** {@code overrides} were laid over the study file. Returns the exit code. */
  int run(Options overrides, boolean dryRun, Interruption interruption) {
    return MaskedErrors.around(masker, () -> send(overrides, dryRun, interruption));
  }

  private int send(Options overrides, boolean dryRun, Interruption interruption) {
    Options options = study.options();
    List<String> podArguments = podArguments(overrides);
    Optional<String> secret = StudySources.placeOfSecret(study, podArguments, masker);
    if (secret.isPresent()) {
      throw new BadInput(
          "--kubernetes: "
              + secret.get()
              + " holds a secret, which is never copied into a Job; write $NAME in a command or"
              + " {env.NAME} in a request, and name a Secret with that key with --pod-secret");
    }
    Parcel parcel =
        new Parcel(
            study,
            arguments.options().all(ClusterOptions.POD_FILE),
            ExportTargets.of(options).allFiles(),
            masker);
    JobManifest job = new JobManifest(arguments.options(), parcel, podArguments);
    Consumer<String> progress =
        options.get(ReportOptions.STYLE) == ReportOptions.Style.NONE
            ? message -> {}
            : message -> System.err.println(Text.wrap(masker.mask(message), "  "));
    progress.accept(parcel.description());
    if (dryRun) {
      System.out.print(job.text());
      return ExitCode.DONE;
    }
    Reporter reporter = new Reporter(options, masker);
    ExportTargets.of(options).requireWritable();
    ExportTargets.of(options).protect(requireNonNull(study.file()));
    StudyRunner.requireUsableJournal(options);
    JobRun.Fetched fetched;
    try (Heartbeat beat = Heartbeat.start(options.get(ReportOptions.STYLE))) {
      Consumer<String> repeated =
          message -> {
            String masked = masker.mask(message);
            beat.doing(() -> "waiting for Kubernetes: " + masked);
          };
      fetched =
          new JobRun(job, arguments.options(), interruption, progress.andThen(repeated)).run();
    }
    int code = ExitCode.INTERRUPTED;
    try {
      if (fetched.journals().values().stream().anyMatch(run -> !run.cases().isEmpty())) {
        code = reporter.report(poolAndSave(fetched.journals()));
      }
    } catch (BadInput e) {
      throw fetched.trouble() == null
          ? e
          : new BadInput(fetched.trouble() + "; also, " + e.getMessage());
    }
    if (fetched.trouble() != null) {
      throw new BadInput(fetched.trouble());
    }
    return code;
  }

  private Run poolAndSave(Map<Integer, Run> journals) {
    Run pooled =
        Shards.pool(
            journals.entrySet().stream()
                .map(each -> new Shards.Named("shard " + each.getKey(), each.getValue()))
                .toList());
    Run run =
        new Run(
            pooled.study(),
            pooled.provenance().askedBy(masker.mask(arguments.commandLine())),
            pooled.cases());
    Path file =
        study
            .options()
            .find(StudyOptions.OUT)
            .orElseGet(() -> StateFolder.newJournal(run.provenance().id()));
    Journal.save(run, file, masker);
    return JournalReader.read(file);
  }

  /** The overrides and the study file. A pod has its own journal and style, and exports nothing. */
  private List<String> podArguments(Options overrides) {
    Options options = overrides.without(StudyOptions.OUT).without(ReportOptions.STYLE);
    // The study file may ask for exports too, so each is overridden.
    List<Option<Path>> exports = new ArrayList<>(ReportOptions.EXPORTS);
    exports.add(ReportOptions.STACKS);
    for (Option<Path> export : exports) {
      if (study.options().has(export)) {
        options = options.with(export, ExportTargets.NOWHERE);
      }
    }
    List<String> words = new ArrayList<>(options.asFlags());
    words.add("./" + requireNonNull(study.file()).getFileName());
    return words;
  }
}
