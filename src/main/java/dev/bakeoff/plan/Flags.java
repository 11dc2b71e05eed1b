package dev.bakeoff.plan;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Spelling;
import dev.bakeoff.text.Words;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Parses flags the same way everywhere, and turns each mistake into one line. */
public final class Flags {
  private Flags() {}

  public static CommandLine parser(Object options) {
    CommandLine parser =
        new CommandLine(options)
            .setExpandAtFiles(false)
            .setAllowOptionsAsOptionParameters(true)
            .setInterpolateVariables(false);
    parser.registerConverter(Duration.class, Quantities::duration);
    for (OptionSpec option : parser.getCommandSpec().options()) {
      if (option.type().isEnum()) {
        registerEnum(parser, option.type());
      }
    }
    return parser;
  }

  @SuppressWarnings({"unchecked", "rawtypes"})
  private static void registerEnum(CommandLine parser, Class type) {
    parser.registerConverter(type, word -> Words.parse(type, word));
  }

  public static ParseResult parse(CommandLine parser, List<String> words) {
    try {
      // -i is a switch, so that it can be bundled (-iN), but it also takes hyperfine's -i=1,2.
      boolean hasIgnore = parser.getCommandSpec().optionsMap().containsKey("--ignore-failure");
      return parser.parseArgs(
          words.stream()
              .map(
                  word ->
                      hasIgnore && word.startsWith("-i=")
                          ? "--ignore-failure" + word.substring(2)
                          : word)
              .toArray(String[]::new));
    } catch (CommandLine.UnmatchedArgumentException e) {
      String word = e.getUnmatched().get(0);
      throw new BadInput(
          word.startsWith("-")
              ? "unknown flag "
                  + word
                  + "."
                  + Spelling.didYouMean(
                      word.replaceFirst("=.*", ""), parser.getCommandSpec().optionsMap().keySet())
              : "unexpected argument '" + word + "'");
    } catch (ParameterException e) {
      if (e.getCause() instanceof BadInput cause && e.getArgSpec() instanceof OptionSpec option) {
        throw new BadInput(option.longestName() + ": " + cause.getMessage());
      }
      throw new BadInput(
          String.valueOf(e.getMessage())
              .replaceFirst("is not an? (int|long)$", "is not a whole number")
              .replaceFirst("is not a double$", "is not a number"));
    }
  }

  /** Gives a flag a short name too. */
  public static void alias(CommandSpec spec, String flag, String shortName) {
    OptionSpec option = spec.findOption(flag);
    spec.remove(option);
    spec.addOption(
        option.toBuilder()
            .names(
                Stream.concat(Stream.of(shortName), Arrays.stream(option.names()))
                    .toArray(String[]::new))
            .build());
  }
}
