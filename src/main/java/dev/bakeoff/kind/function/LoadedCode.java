package dev.bakeoff.kind.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.Fingerprints;
import dev.bakeoff.io.Hashes;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.trial.Hook;
import dev.bakeoff.worker.WorkerFailure;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Finds the files of code that a study measures, so that a resumed run notices a change in them.
 */
final class LoadedCode {
  /** The others share one digest, since a package may have thousands. */
  private static final int MOST_NAMED_FILES = 30;

  private static final String OTHERS = "a loaded module or class";
  private static final Pattern INSTALLED =
      Pattern.compile("site-packages|dist-packages|node_modules");
  private static final Pattern LOADED_CLASS = Pattern.compile("(?m)^(\\S+) source: file:(/.*)\\n");
  private static final Pattern NUMBER = Pattern.compile("\\b\\d+\\b");

  private final RunContext context;
  private final Runtimes runtimes;
  private final Fingerprints inputs = new Fingerprints();
  private final Set<Path> loaded = new TreeSet<>();
  private final Set<String> asked = new HashSet<>();

  /** Bakeoff's own scratch folder, and each revision's checkout. */
  private final Set<Path> scratch = new HashSet<>();

  private LoadedCode(RunContext context, Runtimes runtimes) {
    this.context = context;
    this.runtimes = runtimes;
    scratch.add(real(context.scratch("any").resolveSibling("")));
  }

  /** The journal's inputs, by name. */
  static Fingerprints of(List<StagedCase> cases, Runtimes runtimes, RunContext context) {
    LoadedCode code = new LoadedCode(context, runtimes);
    boolean oneSetup = cases.stream().map(StagedCase::allSetups).distinct().count() == 1;
    for (StagedCase staged : cases) {
      for (ContenderSpec spec : staged.spec().contenders()) {
        if (spec.checkout() != null) {
          code.scratch.add(real(spec.checkout().top()));
        }
        FunctionSettings contender = new FunctionSettings(spec);
        code.addNamedFiles(contender);
        if (!contender.isJmh() && canRunNow(staged, contender, oneSetup)) {
          code.ask(contender);
        }
      }
    }
    return code.summed();
  }

  /**
   * Code must not run without what it was promised. A setup that the whole study shares would be
   * run next anyway, but services and other hooks belong to the trials.
   */
  private static boolean canRunNow(
      StagedCase staged, FunctionSettings contender, boolean oneSetup) {
    // A journal has its fingerprints by the time of a bisection's later races.
    if (staged.followed().isPresent()
        || staged.spec().hasServicesFor(contender.spec())
        || TrialOptions.hooks(contender.spec()).has(Hook.PREPARE)) {
      return false;
    }
    return !contender.awaitsHooks()
        || (oneSetup
            && staged.setupsUndoEachOther().isEmpty()
            && staged.allSetups().stream().allMatch(setup -> setup.owner() == null)
            && staged.enterAllSetups().isEmpty());
  }

  /** A hook may build any of them afresh, and a new build is then no sign of an edit. */
  private void addNamedFiles(FunctionSettings contender) {
    if (contender.awaitsHooks()) {
      return;
    }
    contender
        .files()
        .forEach(
            (name, file) -> {
              if (isOutsideScratch(file)) {
                inputs.addFile(name, file);
              }
            });
    if (contender.language() == Language.JAVA) {
      contender.classPath().forEach(entry -> add(Path.of(entry)));
    }
  }

  /** Has a worker run --init and one call. Cases that differ only in numbers load the same. */
  private void ask(FunctionSettings contender) {
    String code = contender.code().parts().stream().map(part -> part.text()).collect(joining("\n"));
    List<Object> place =
        List.of(
            contender.program(),
            contender.spec().directory(),
            contender.environment(),
            contender.files());
    if (!asked.add(place + NUMBER.matcher(code).replaceAll(""))) {
      return;
    }
    try {
      for (Path file : loadedFiles(contender)) {
        // Building a jar twice gives other bytes, since it records when it was made.
        if (!contender.awaitsHooks() || !file.toString().endsWith(".jar")) {
          add(file);
        }
      }
    } catch (WorkerFailure | IOException e) {
      // Its first trial will fail in the same way, and say why.
    }
  }

  private List<Path> loadedFiles(FunctionSettings contender) throws WorkerFailure, IOException {
    Runtimes.Result compiled = runtimes.compiled(contender);
    try (FunctionWorker worker =
        new FunctionWorker(
            runtimes.worker(contender, compiled, 1, Runtimes.Role.SURVEYED),
            OptionalInt.empty(),
            contender,
            compiled,
            context)) {
      worker.init();
      worker.call();
      List<Path> files =
          contender.language() == Language.JAVA ? loggedClasses() : worker.loadedFiles();
      worker.shared().dismiss();
      return files;
    }
  }

  /** The JVM's log names the jar or the folder that each class came from. */
  private List<Path> loggedClasses() throws IOException {
    return LOADED_CLASS
        .matcher(Files.readString(runtimes.classLog()))
        .results()
        .map(
            match -> {
              // It is part of a URL, in which a plus stands for itself.
              Path source = Path.of(URLDecoder.decode(match.group(2).replace("+", "%2B"), UTF_8));
              return match.group(2).endsWith("/")
                  ? source.resolve(match.group(1).replace('.', '/') + ".class")
                  : source;
            })
        .distinct()
        .toList();
  }

  private void add(Path file) {
    if (isOutsideScratch(file)) {
      loaded.add(real(file));
    }
  }

  /** A revision's files have another path in each run, and its commit stands for them. */
  private boolean isOutsideScratch(Path file) {
    return Files.isRegularFile(file)
        && Files.isReadable(file)
        && scratch.stream().noneMatch(real(file)::startsWith);
  }

  private Fingerprints summed() {
    inputs.namedFiles().forEach(file -> loaded.remove(real(file)));
    List<Path> files =
        loaded.stream()
            .sorted(comparing(file -> INSTALLED.matcher(file.toString()).find()))
            .toList();
    Path here = real(Path.of(""));
    files.stream()
        .limit(MOST_NAMED_FILES)
        .forEach(
            file ->
                inputs.addFile(
                    (file.startsWith(here) ? here.relativize(file) : file).toString(), file));
    if (files.size() > MOST_NAMED_FILES) {
      String digests =
          files.stream().skip(MOST_NAMED_FILES).map(Hashes::sha256).sorted().collect(joining("\n"));
      inputs.addListing(OTHERS, digests);
    }
    return inputs;
  }

  private static Path real(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      throw BadInput.cannot("read " + file, e);
    }
  }
}
