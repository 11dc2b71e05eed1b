package dev.bakeoff.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.io.Resources;
import dev.bakeoff.model.Frame;
import dev.bakeoff.process.OsText;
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

/**
 * CPython, through a module that it runs at its start. Each process appends lines to a file named
 * after its id, with tabs between their fields:
 *
 * <pre>
 * function NUMBER own|library LINE NAME FILE
 * cpu|wait EPOCH_NANOS NANOS STACK    the functions' numbers, the innermost first
 * fork                                this process is a copy of another
 * </pre>
 */
final class PythonSampler implements Sampler {
  private static final List<String> MODULES =
      List.of("sitecustomize.py", "bakeoff_sampler.py", "bakeoff_stacks.py");
  private static final String PATH = "PYTHONPATH";
  private static final String SUFFIX = ".samples";

  /** The words that a stack may have in place of a number. */
  private static final Map<String, Frame> WORDS =
      Map.of(
          "collector", Frame.COLLECTOR,
          "waiting", Frame.WAITING,
          "start-up", Frame.START_UP,
          "shut-down", Frame.library("(shut-down)", ""));

  @Override
  public void addTo(Map<String, String> environment, Sampling sampling) throws IOException {
    Path folder = Files.createDirectories(folderOf(sampling));
    for (String module : MODULES) {
      Files.writeString(folder.resolve(module), Resources.text(PythonSampler.class, module));
    }
    String users = environment.getOrDefault(PATH, OsText.userEnvironment().getOrDefault(PATH, ""));
    environment.put(PATH, folder + (users.isEmpty() ? "" : File.pathSeparator + users));
    environment.put("BAKEOFF_SAMPLE_MICROS", String.valueOf(sampling.intervalMicros()));
  }

  private static Path folderOf(Sampling sampling) {
    return sampling.folder().resolve("python");
  }

  @Override
  public List<Sample> read(Sampling sampling) throws IOException {
    List<Sample> samples = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folderOf(sampling), "*" + SUFFIX)) {
      for (Path file : files) {
        long pid = Long.parseLong(String.valueOf(file.getFileName()).replace(SUFFIX, ""));
        samples.addAll(parse(pid, new String(Files.readAllBytes(file), UTF_8)));
      }
    }
    return samples;
  }

  static List<Sample> parse(long pid, String text) {
    Map<String, Frame> frames = new HashMap<>(WORDS);
    Map<String, List<Frame>> stacks = new HashMap<>();
    List<Sample> samples = new ArrayList<>();
    boolean isForked = false;
    // A process that was killed may have left half a line.
    for (String line : text.substring(0, text.lastIndexOf('\n') + 1).split("\n", -1)) {
      String[] fields = line.split("\t", -1);
      switch (fields[0]) {
        case "fork" -> isForked = true;
        case "function" -> {
          Frame.Role role = fields[2].equals("own") ? Frame.Role.OWN : Frame.Role.LIBRARY;
          Frame frame = new Frame(fields[4], fields[5], Integer.parseInt(fields[3]), role);
          // The numbers begin again after an exec.
          if (frames.put(fields[1], frame) != null) {
            stacks.clear();
          }
        }
        case "cpu", "wait" -> {
          String words = fields[0].equals("wait") ? "waiting " + fields[3] : fields[3];
          List<Frame> stack = stacks.get(words);
          if (stack == null) {
            stack = PythonStacks.measured(stackOf(words, frames), isForked);
            stacks.put(words, stack);
          }
          if (!stack.isEmpty()) {
            Instant time = Instant.ofEpochSecond(0, Long.parseLong(fields[1]));
            samples.add(new Sample(pid, time, stack, Long.parseLong(fields[2]) / 1e9));
          }
        }
        default -> {}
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
