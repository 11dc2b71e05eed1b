package dev.bakeoff.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.io.Resources;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import dev.bakeoff.process.OsText;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.RunContext;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * CPython, through a module that it runs at its start. Each process appends lines to a file named
 * after its id, with tabs between their fields:
 *
 * <pre>
 * function NUMBER own|library LINE NAME FILE
 * cpu|wait EPOCH_NANOS NANOS STACK SITE   a stack is the functions' numbers, the innermost first
 * waits SITE                              any sample at this site, earlier or later, is a wait
 * fork                                    this process is a copy of another
 * </pre>
 */
final class PythonSampler implements Sampler {
  private static final String STARTER = "bakeoff_start.py";
  private static final List<String> MODULES =
      List.of(
          "sitecustomize.py",
          STARTER,
          "bakeoff_sampler.py",
          "bakeoff_means.py",
          "bakeoff_stacks.py",
          "bakeoff_returns.py");
  private static final String PATH = "PYTHONPATH";
  private static final String SUFFIX = ".python";
  private static final String WAITS = "waits\t";
  private static final String INTERPRETER = "_PyEval_EvalFrame";
  private static final double MOST_MISSED = 0.25;

  /** The words that a stack may have in place of a number. */
  private static final Map<String, Frame> WORDS =
      Map.of(
          "collector", Frame.COLLECTOR,
          "waiting", Frame.WAITING,
          "start-up", Frame.START_UP,
          "shut-down", Frame.library("(shut-down)", ""));

  /** They are written once in a run, so that Python compiles them only once. */
  private record Modules(Path folder) {
    static Modules write(RunContext context) {
      try {
        Path folder = Files.createDirectory(context.openScratch().resolve(PythonStacks.SAMPLER));
        for (String module : MODULES) {
          Files.writeString(folder.resolve(module), Resources.text(PythonSampler.class, module));
        }
        return new Modules(folder);
      } catch (IOException e) {
        throw OwnFault.cannot("write the sampler for Python ($TMPDIR)", e);
      }
    }
  }

  /** The words that run a command while it is sampled. */
  static List<String> command(List<String> words, RunContext context) {
    Path folder = context.shared(Modules.class, Modules::write).folder();
    return PythonCommand.through(folder.resolve(STARTER), words);
  }

  @Override
  public void addTo(Map<String, String> environment, Sampling sampling) {
    Path folder = sampling.context().shared(Modules.class, Modules::write).folder();
    String users = environment.getOrDefault(PATH, OsText.userEnvironment().getOrDefault(PATH, ""));
    environment.put(PATH, folder + (users.isEmpty() ? "" : File.pathSeparator + users));
    environment.put("BAKEOFF_PYTHON_SAMPLES", sampling.folder().toString());
    environment.put("BAKEOFF_SAMPLE_MICROS", String.valueOf(sampling.intervalMicros()));
  }

  @Override
  public List<Sample> read(Sampling sampling) throws IOException {
    List<Sample> samples = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(sampling.folder(), "*" + SUFFIX)) {
      for (Path file : files) {
        long pid = Long.parseLong(String.valueOf(file.getFileName()).replace(SUFFIX, ""));
        samples.addAll(parse(pid, new String(Files.readAllBytes(file), UTF_8)));
      }
    }
    return samples;
  }

  /** Says what to do if a fair part of the time is in a Python that only async-profiler saw. */
  static Optional<String> missed(Profile profile) {
    Profile interpreted =
        profile.mapped(
            stack ->
                stack.stream().anyMatch(frame -> frame.name().startsWith(INTERPRETER))
                    ? stack
                    : List.of());
    return Optional.of(
            "Python ran without its sampler, which gets in through PYTHONPATH. Add to that with"
                + " --env or PYTHONPATH=DIR:$PYTHONPATH. Use -I, -E and -S only in a command that"
                + " begins with python and needs no shell. It must be CPython 3.8 or later.")
        .filter(advice -> interpreted.total() > MOST_MISSED * profile.total());
  }

  static List<Sample> parse(long pid, String text) {
    // A process that was killed may have left half a line.
    List<String> lines = text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    Set<String> waits =
        lines.stream()
            .filter(line -> line.startsWith(WAITS))
            .map(line -> line.substring(WAITS.length()))
            .collect(Collectors.toSet());
    boolean isForked = lines.contains("fork");
    Map<String, Frame> frames = new HashMap<>(WORDS);
    Map<String, List<Frame>> stacks = new HashMap<>();
    List<Sample> samples = new ArrayList<>();
    for (String line : lines) {
      String[] fields = line.split("\t", -1);
      if (fields[0].equals("function")) {
        Frame.Role role = fields[2].equals("own") ? Frame.Role.OWN : Frame.Role.LIBRARY;
        Frame frame = new Frame(fields[4], fields[5], Integer.parseInt(fields[3]), role);
        // The numbers begin again after an exec.
        if (frames.put(fields[1], frame) != null) {
          stacks.clear();
        }
      } else if (fields[0].equals("cpu") || fields[0].equals("wait")) {
        boolean isWait = fields[0].equals("wait") || waits.contains(fields[4]);
        List<Frame> stack =
            stacks.computeIfAbsent(
                isWait ? "waiting " + fields[3] : fields[3],
                words -> PythonStacks.measured(stackOf(words, frames), isForked));
        if (!stack.isEmpty() || !isWait) {
          Instant time = Instant.ofEpochSecond(0, Long.parseLong(fields[1]));
          samples.add(new Sample(pid, time, stack, Long.parseLong(fields[2]) / 1e9));
        }
      }
    }
    return samples;
  }

  private static List<Frame> stackOf(String words, Map<String, Frame> frames) {
    List<Frame> stack = new ArrayList<>();
    for (String word : words.split(" ", -1)) {
      if (frames.containsKey(word)) {
        stack.add(0, frames.get(word));
      }
    }
    return stack;
  }
}
