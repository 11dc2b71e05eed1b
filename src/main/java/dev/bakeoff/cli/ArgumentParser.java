package dev.bakeoff.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Place;
import dev.bakeoff.plan.Setting;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Spelling;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Parses a command line by a table of options. It is the only class that knows picocli, which
 * splits the words; reading a value is left to its option.
 */
final class ArgumentParser {
  private final OptionTable table;
  private final CommandLine parser;
  private final IdentityHashMap<OptionSpec, Option<?>> options = new IdentityHashMap<>();
  private final IdentityHashMap<OptionSpec, OptionTable.Shorthand> shorthands =
      new IdentityHashMap<>();

  /** The words that were split last. */
  private List<String> typed = List.of();

  /**
   * By its place, each word that begins a phrase, with its options: none for a run of positionals,
   * and several for a bundle such as -iN.
   */
  private final TreeMap<Integer, Set<Option<?>>> starts = new TreeMap<>();

  /** The run that those words name after {@code --resume}. */
  private @Nullable String resumed;

  ArgumentParser(OptionTable table) {
    this.table = table;
    CommandSpec spec = CommandSpec.create();
    spec.addPositional(
        PositionalParamSpec.builder()
            .type(List.class)
            .auxiliaryTypes(String.class)
            .arity("0..*")
            .preprocessor(
                (words, command, argument, info) -> {
                  starts.putIfAbsent(typed.size() - words.size(), new LinkedHashSet<>());
                  return false;
                })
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
    spec.addOption(OptionSpec.builder("-h", "--help").usageHelp(true).build());
    parser =
        new CommandLine(spec)
            .setExpandAtFiles(false)
            .setAllowOptionsAsOptionParameters(true)
            .setInterpolateVariables(false);
  }

  private OptionSpec flag(Option<?> option) {
    OptionSpec.Builder flag =
        OptionSpec.builder(table.flags(option).toArray(String[]::new))
            .preprocessor(
                (words, command, spec, info) -> {
                  noteStart(option, words);
                  prepareValue(option, words, "=".equals(info.get("separator")));
                  return false;
                });
    if (option.type().isSwitch()) {
      return flag.type(boolean.class).build();
    }
    flag.type(List.class).auxiliaryTypes(String.class).paramLabel(option.label());
    Optional<String> implied = option.type().impliedText();
    if (implied.isPresent()) {
      return flag.arity("0..1").fallbackValue(implied.get()).build();
    }
    String arity =
        option.is(Option.Trait.TAKES_THE_REST) ? "1..*" : Integer.toString(option.type().words());
    return flag.arity(arity).build();
  }

  /** Picocli has taken a flag off the words, and put back any value that was joined to it. */
  @SuppressWarnings("JdkObsolete") // picocli's signature has a Stack.
  private void noteStart(Option<?> option, Stack<String> words) {
    int next = typed.size() - words.size();
    boolean joined = !words.isEmpty() && !words.peek().equals(typed.get(next));
    starts.computeIfAbsent(joined ? next : next - 1, unused -> new LinkedHashSet<>()).add(option);
  }

  /** Settles whether the next word belongs to a flag that can also stand alone. */
  @SuppressWarnings("JdkObsolete") // picocli's signature has a Stack.
  private void prepareValue(Option<?> option, Stack<String> words, boolean afterEquals) {
    if (option.equals(StudyOptions.RESUME)
        && !words.isEmpty()
        && Resuming.namesRun(words.peek())
        && typed.stream()
            .noneMatch(word -> word.split("=", 2)[0].equals(StudyOptions.OUT.flag()))) {
      resumed = words.pop();
      if (afterEquals) {
        words.push("true");
      }
    } else if (!afterEquals) {
      // An optional value is taken only after "=", so that it never swallows a command.
      option.type().impliedText().ifPresent(words::push);
    }
  }

  /**
   * A shorthand is a switch, so that it can be bundled as in -iN. With a value, as in -i=1,2, it is
   * its option.
   */
  @SuppressWarnings("JdkObsolete") // picocli's signature has a Stack.
  private OptionSpec flag(OptionTable.Shorthand shorthand) {
    Option<?> option = shorthand.option();
    boolean takesValue = option.type().impliedText().isPresent();
    return OptionSpec.builder(shorthand.flag())
        .type(boolean.class)
        .preprocessor(
            (words, command, flag, info) -> {
              noteStart(option, words);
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
    }
    Options given = Resuming.withJournal(new Options(settings), resumed);
    return Optional.of(new Arguments(commandLine, positionals(parsed), given, phrases()));
  }

  /** Groups the words by what they belong to. No value is read, so none is refused. */
  List<Arguments.Phrase> phrases(List<String> words) {
    split(words);
    return phrases();
  }

  private List<Arguments.Phrase> phrases() {
    if (typed.contains("--")) {
      int end = typed.indexOf("--");
      starts.tailMap(end).clear();
      starts.put(end, Set.of());
    }
    List<Arguments.Phrase> phrases = new ArrayList<>();
    starts.forEach(
        (start, bundle) -> {
          int end = requireNonNullElse(starts.higherKey(start), typed.size());
          List<String> words = new ArrayList<>(typed.subList(start, end));
          Option<?> last = null;
          for (Option<?> option : bundle) {
            if (last != null) {
              // All of a bundle's flags but the last are switches of one letter.
              phrases.add(new Arguments.Phrase(last, List.of(words.get(0).substring(0, 2))));
              words.set(0, "-" + words.get(0).substring(2));
            }
            last = option;
          }
          phrases.add(new Arguments.Phrase(last, words));
        });
    return phrases;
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
    typed = words;
    starts.clear();
    resumed = null;
    try {
      return parser.parseArgs(words.toArray(String[]::new));
    } catch (CommandLine.UnmatchedArgumentException e) {
      String word = e.getUnmatched().get(0);
      for (OptionTable.Shorthand shorthand : table.shorthands()) {
        if (word.startsWith(shorthand.option().flag() + "=")) {
          throw new BadInput(shorthand.flag() + " with a value cannot be bundled with other flags");
        }
      }
      if (word.split("=", 2)[0].equals(StudyOptions.GIT_REV.flag())) {
        throw new BadInput(
            "--git-rev is for commands, functions and suites. For revisions of formats or servers,"
                + " use a study file");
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
}
