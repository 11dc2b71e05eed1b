package dev.bakeoff.profile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gets the sampler into a Python that -S, -I or -E makes deaf to the environment. */
final class PythonCommand {
  private static final Pattern INTERPRETER = Pattern.compile("(.*/)?python(3[.\\d]*t?)?");

  /** Switches, and then perhaps an option with a value, as in {@code -IS} or {@code -SXutf8}. */
  private static final Pattern OPTIONS =
      Pattern.compile("-([bBdEIOPqRsSuv]*)(?:([WXcm])(.*))?", Pattern.DOTALL);

  private PythonCommand() {}

  /** Such a command's words with {@code starter} before its program, and any other's unchanged. */
  static List<String> through(Path starter, List<String> words) {
    if (!INTERPRETER.matcher(words.get(0)).matches()) {
      return words;
    }
    List<String> options = new ArrayList<>(words.subList(0, 1));
    List<String> program = new ArrayList<>(words.subList(1, words.size()));
    boolean isDeaf = false;
    while (!program.isEmpty() && program.get(0).startsWith("-")) {
      Matcher word = OPTIONS.matcher(program.remove(0));
      if (!word.matches() || word.group().equals("-")) {
        return words;
      }
      isDeaf |= word.group(1).matches(".*[SIE].*");
      word.group(1).chars().forEach(letter -> options.add("-" + (char) letter));
      String option = word.group(2);
      if (option == null) {
        continue;
      }
      if (!word.group(3).isEmpty()) {
        program.add(0, word.group(3));
      }
      if (option.matches("[cm]")) {
        program.add(0, "-" + option);
        break;
      }
      options.add("-" + option);
      if (!program.isEmpty()) {
        options.add(program.remove(0));
      }
    }
    if (!isDeaf || program.isEmpty()) {
      return words;
    }
    options.add(starter.toString());
    options.addAll(program);
    return options;
  }
}
