package dev.bakeoff.kind.load.traffic;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.io.table.TableFlags;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Spelling;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** The names that a contender's placeholders may have, as its steps are read in order. */
final class Scope {
  private static final String FILE = "file:";
  private static final String ENVIRONMENT = "env";

  private final Map<String, Variable> variables = new LinkedHashMap<>();
  private final Map<String, Path> files = new LinkedHashMap<>();
  private final Map<String, String> parameters;
  private final Set<String> captures = new HashSet<>();
  private final Set<String> used = new HashSet<>();
  private final Set<String> keptByUsers = new HashSet<>();
  private final Set<String> remarks = new LinkedHashSet<>();
  private final TableFlags tableFlags;
  private final boolean strict;
  private final Masker masker;
  private boolean readsBefore = true;

  /** What one user has at one moment. */
  static final class Values {
    final Sequence.Draw own;
    final Map<String, Value> captured = new HashMap<>();
    Sequence.Draw pass;

    Values(Sequence.Draw own) {
      this.own = own;
      this.pass = own;
    }
  }

  /** Where a placeholder's value comes from. */
  sealed interface Source {
    Value in(Values values);
  }

  record Constant(Value value) implements Source {
    @Override
    public Value in(Values values) {
      return value;
    }
  }

  record Drawn(String name, Variable variable, boolean keptByUser) implements Source {
    @Override
    public Value in(Values values) {
      return variable.in(keptByUser ? values.own : values.pass);
    }

    /** Has its value masked if its name, or its column's, looks secret. */
    void keepSecret(Values values, Masker masker) {
      masker.learn(name.substring(name.indexOf('.') + 1), in(values).text());
    }
  }

  record Captured(String name) implements Source {
    @Override
    public Value in(Values values) {
      return requireNonNull(values.captured.get(name));
    }
  }

  /**
   * With {@code strict}, braces around an unknown name are always a mistake, and otherwise {@link
   * Template} decides.
   */
  Scope(
      Map<String, String> definitions,
      Map<String, String> parameters,
      Path directory,
      TableFlags tableFlags,
      boolean strict,
      Masker masker) {
    this.masker = masker;
    this.tableFlags = tableFlags;
    this.parameters = parameters;
    this.strict = strict;
    definitions.forEach(
        (name, definition) -> {
          requireFree(name);
          if (definition.startsWith(FILE)) {
            files.put(name, directory.resolve(definition.substring(FILE.length())));
            return;
          }
          try {
            variables.put(name, Variable.parse(name, definition));
          } catch (BadInput e) {
            throw new BadInput("--var " + name + ": " + e.getMessage());
          }
        });
  }

  /** The study's masker, which must be told of each secret that a request holds. */
  Masker masker() {
    return masker;
  }

  static Optional<String> fileOf(String definition) {
    return definition.startsWith(FILE)
        ? Optional.of(definition.substring(FILE.length()))
        : Optional.empty();
  }

  private void requireFree(String name) {
    if (!name.matches("[\\p{L}_][-\\p{L}\\w]*") || name.equals(ENVIRONMENT)) {
      throw new BadInput(
          "'" + name + "' cannot name a value; use letters, digits and _, and not env");
    }
    if (parameters.containsKey(name) || variables.containsKey(name) || files.containsKey(name)) {
      throw new BadInput(
          name + " is the name of two things, among the parameters, variables and captures");
    }
  }

  /** A variable that the steps so far have used keeps its value for each user from now on. */
  void endBefore() {
    keptByUsers.addAll(used);
    readsBefore = false;
  }

  void addCapture(String name) {
    requireFree(name);
    captures.add(name);
  }

  /** Whether braces around this name would be filled. */
  boolean knows(String name) {
    String first = name.split("\\.", 2)[0];
    return name.startsWith(ENVIRONMENT + ".")
        || variables.containsKey(name)
        || files.containsKey(first)
        || captures.contains(name);
  }

  void requireNoPlaceholder(String text, String where) {
    Optional<String> name = Template.namesIn(Request.asBytes(text)).filter(this::knows).findFirst();
    if (name.isPresent()) {
      throw new BadInput("{" + name.get() + "} is not filled " + where);
    }
  }

  /** A file's text with the parameters in their places, as they already are in a line. */
  String withParameters(String text) {
    return Template.PLACEHOLDER
        .matcher(text)
        .replaceAll(
            name -> Matcher.quoteReplacement(parameters.getOrDefault(name.group(1), name.group())));
  }

  List<String> unusedVariables() {
    return Stream.concat(variables.keySet().stream(), files.keySet().stream())
        .filter(name -> !used.contains(name))
        .toList();
  }

  /** What the user should know of how the variables' files were read. */
  Stream<String> remarks() {
    return remarks.stream();
  }

  /** Whether the study has variables or captures, which a body's file may then use too. */
  boolean isStrict() {
    return strict;
  }

  /** Empty if the braces around this name are plain text. */
  Optional<Source> find(String name) {
    return strict || knows(name) ? Optional.of(require(name, Escape.NONE)) : Optional.empty();
  }

  /** Throws {@link BadInput} for an unknown name, and says how to write braces in that place. */
  Source require(String name, Escape place) {
    String[] parts = name.split("\\.", 2);
    if (parts.length == 2 && parts[0].equals(ENVIRONMENT)) {
      String value = Environment.value(parts[1]);
      masker.addValue(value);
      return new Constant(Value.untyped(value));
    }
    if (captures.contains(name)) {
      return new Captured(name);
    }
    Path file = files.get(parts[0]);
    Variable variable = file != null ? column(file, parts) : variables.get(name);
    if (variable != null) {
      used.add(parts[0]);
      return new Drawn(name, variable, readsBefore || keptByUsers.contains(parts[0]));
    }
    // Only a body's file still has the parameters in it.
    String parameter = parameters.get(name);
    if (parameter != null) {
      return new Constant(Value.untyped(parameter));
    }
    List<String> known =
        Stream.of(variables.keySet(), files.keySet(), captures).flatMap(Set::stream).toList();
    String suggestion = Spelling.didYouMean(name, known);
    String plain = place == Escape.URL ? "%7B" + name + "%7D" : "{ " + name + " }";
    throw new BadInput(
        "unknown placeholder {"
            + name
            + "}."
            + (suggestion.isEmpty()
                ? " Give it a --var, capture it in an earlier step, or write "
                    + plain
                    + " for plain braces."
                : suggestion));
  }

  private Variable column(Path file, String[] nameAndColumn) {
    if (nameAndColumn.length == 2) {
      Rows rows = Rows.of(file, nameAndColumn[1], tableFlags);
      remarks.addAll(rows.remarks());
      return rows.column(nameAndColumn[1]);
    }
    String first = Rows.of(file, "", tableFlags).columnNames().iterator().next();
    throw new BadInput(
        "{"
            + nameAndColumn[0]
            + "} is a row; name its column, as in {"
            + nameAndColumn[0]
            + "."
            + first
            + "}");
  }
}
