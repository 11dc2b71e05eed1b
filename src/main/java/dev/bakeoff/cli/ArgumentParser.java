package dev.bakeoff.cli;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.journal.Settings;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Place;
import dev.bakeoff.plan.Setting;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Spelling;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Stack;
import java.util.TreeMap;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Parses a command line by a table of options, and prints its help. It is the only class that knows
 * picocli, which splits the words; reading a value is left to its option.
 */
final class ArgumentParser {
  private final OptionTable table;
  private final CommandLine parser;
  private final IdentityHashMap<OptionSpec, Option<?>> options = new IdentityHashMap<>();
  private final IdentityHashMap<OptionSpec, OptionTable.Shorthand> shorthands =
      new IdentityHashMap<>();

  ArgumentParser(String name, Usage usage, OptionTable table) {
    this.table = table;
    CommandSpec spec = CommandSpec.create().name("bakeoff " + name);
    spec.addPositional(
        PositionalParamSpec.builder()
            .type(List.class)
            .auxiliaryTypes(String.class)
            .arity("0..*")
            .paramLabel(usage.argument().isEmpty() ? "NONE" : usage.argument())
            .hideParamSyntax(true)
            .hidden(usage.argument().isEmpty())
            .description(usage.argumentHelp())
            .build());
    for (Option<?> option : table.withFlags()) {
      OptionSpec flag = flag(option);
      options.put(flag, option);
      spec.addOption(flag);
    }
    for (OptionTable.Shorthand shorthand : table.shorthands()) {
      OptionSpec flag = flag(shorthand);
      shorthands.put(flag, shorthand);
      spec.addOption(flag);
    }
    spec.addOption(
        OptionSpec.builder("-h", "--help").usageHelp(true).description("Show this help.").build());
    spec.usageMessage()
        .description(literal(usage.description()))
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .longOptionsMaxWidth(24)
        .footerHeading("%nExample:%n")
        .footer("  " + literal(usage.example()));
    parser =
        new CommandLine(spec)
            .setExpandAtFiles(false)
            .setAllowOptionsAsOptionParameters(true)
            .setInterpolateVariables(false);
  }

  /** picocli takes a command's description for a format string, though not a flag's. */
  private static String literal(String help) {
    return help.replace("%", "%%");
  }

  private OptionSpec flag(Option<?> option) {
    OptionSpec.Builder flag =
        OptionSpec.builder(table.flags(option).toArray(String[]::new)).description(option.help());
    if (option.type().isSwitch()) {
      return flag.type(boolean.class).build();
    }
    flag.type(List.class).auxiliaryTypes(String.class).paramLabel(option.label());
    Optional<String> implied = option.type().impliedText();
    if (implied.isPresent()) {
      return flag.arity("0..1")
          .fallbackValue(implied.get())
          .preprocessor(ArgumentParser::valueOnlyAfterEquals)
          .build();
    }
    String arity =
        option.is(Option.Trait.TAKES_THE_REST) ? "1..*" : Integer.toString(option.type().words());
    return flag.arity(arity).hideParamSyntax(true).build();
  }

  /**
   * A flag whose value is optional takes it only after "=", so that it never swallows a command.
   */
  @SuppressWarnings("JdkObsolete") // picocli's signature has a Stack.
  private static boolean valueOnlyAfterEquals(
      Stack<String> words, CommandSpec command, ArgSpec flag, Map<String, Object> info) {
    if (!"=".equals(info.get("separator"))) {
      words.push(((OptionSpec) flag).fallbackValue());
    }
    return false;
  }

  /**
   * A shorthand is a switch, so that it can be bundled as in -iN. With a value, as in -i=1,2, it is
   * its option.
   */
  @SuppressWarnings("JdkObsolete") // picocli's signature has a Stack.
  private static OptionSpec flag(OptionTable.Shorthand shorthand) {
    Option<?> option = shorthand.option();
    boolean takesValue = option.type().impliedText().isPresent();
    return OptionSpec.builder(shorthand.flag())
        .type(boolean.class)
        .description(
            "The same as " + option.flag() + (takesValue ? "" : " " + shorthand.text()) + ".")
        .preprocessor(
            (words, command, flag, info) -> {
              boolean hasValue = takesValue && "=".equals(info.get("separator"));
              if (hasValue) {
                words.push(option.flag() + "=" + words.pop());
              }
              return hasValue;
            })
        .build();
  }

  /** The words that belong to no flag. No value is read, so none is refused. */
  List<String> positionals(List<String> words) {
    return positionals(split(words));
  }

  private static List<String> positionals(ParseResult parsed) {
    return parsed.matchedPositionalsSet().stream()
        .flatMap(each -> each.originalStringValues().stream())
        .toList();
  }

  /** Empty if the help was asked for. {@code words} are the end of {@code commandLine}. */
  Optional<Arguments> parse(List<String> commandLine, List<String> words) {
    ParseResult parsed = split(words);
    if (parsed.isUsageHelpRequested()) {
      return Optional.empty();
    }
    Map<Option<?>, Setting<?>> settings = new LinkedHashMap<>();
    Map<String, List<String>> measured = new TreeMap<>(Map.of("arguments", positionals(parsed)));
    for (OptionSpec flag : parsed.matchedOptionsSet()) {
      OptionTable.Shorthand shorthand = shorthands.get(flag);
      Option<?> option = shorthand != null ? shorthand.option() : requireNonNull(options.get(flag));
      // A switch may be given as --switch=false.
      List<String> texts =
          flag.arity().max() == 0
              ? List.of(String.valueOf(flag.<Boolean>getValue()))
              : List.copyOf(flag.originalStringValues());
      if (shorthand == null) {
        requireOnce(option, texts);
        settings.put(option, Setting.read(option, texts, Place.COMMAND_LINE));
      } else if (flag.<Boolean>getValue() && !isSpelledOut(shorthand, parsed)) {
        settings.put(option, Setting.read(option, List.of(shorthand.text()), Place.COMMAND_LINE));
      }
      if (!option.is(Option.Role.REPORT)) {
        measured.put(flag.longestName(), texts);
      }
    }
    return Optional.of(
        new Arguments(
            commandLine, positionals(parsed), new Options(settings), new Settings(measured)));
  }

  private static void requireOnce(Option<?> option, List<String> texts) {
    if (texts.size() > 1 && !option.takesSeveral() && !option.is(Option.Trait.ONCE_FOR_EACH)) {
      throw new BadInput(option.flag() + " should be given only once");
    }
  }

  /**
   * Whether a shorthand's option is given too. That may add a value to it, but not contradict it.
   */
  private static boolean isSpelledOut(OptionTable.Shorthand shorthand, ParseResult parsed) {
    Option<?> option = shorthand.option();
    boolean both = parsed.hasMatchedOption(option.flag());
    if (both && option.type().impliedText().isEmpty()) {
      throw new BadInput(shorthand.flag() + " cannot be combined with " + option.flag());
    }
    return both;
  }

  private ParseResult split(List<String> words) {
    try {
      return parser.parseArgs(words.toArray(String[]::new));
    } catch (CommandLine.UnmatchedArgumentException e) {
      String word = e.getUnmatched().get(0);
      for (OptionTable.Shorthand shorthand : table.shorthands()) {
        if (word.startsWith(shorthand.option().flag() + "=")) {
          throw new BadInput(shorthand.flag() + " with a value cannot be bundled with other flags");
        }
      }
      throw new BadInput(
          "unknown flag "
              + word
              + "."
              + Spelling.didYouMean(
                  word.replaceFirst("=.*", ""), parser.getCommandSpec().optionsMap().keySet()));
    } catch (ParameterException e) {
      throw new BadInput(String.valueOf(e.getMessage()));
    }
  }

  String help() {
    return parser.getUsageMessage(CommandLine.Help.Ansi.OFF);
  }
}
