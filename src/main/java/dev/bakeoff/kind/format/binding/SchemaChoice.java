package dev.bakeoff.kind.format.binding;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.kind.format.schema.SchemaLanguage;
import dev.bakeoff.text.BadInput;
import java.util.Collection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The value of {@code --proto}, {@code --thrift} or {@code --avro}.
 *
 * @param root the type of one message; null to let the file decide
 */
public record SchemaChoice(String file, @Nullable String root) {
  private static final Pattern WITH_ROOT = Pattern.compile("(.+):([\\w.]+)");

  public static SchemaChoice parse(String text, SchemaLanguage language) {
    Matcher both = WITH_ROOT.matcher(text);
    return both.matches() && !text.endsWith(language.extension())
        ? new SchemaChoice(both.group(1), both.group(2))
        : new SchemaChoice(text, null);
  }

  /**
   * The full name of the root.
   *
   * @param all the full names of the types that could be one
   * @param unused those of the file itself that no other type holds
   */
  String rootAmong(Collection<String> all, Collection<String> unused, SchemaLanguage language) {
    String wanted = root == null ? null : root.replaceFirst("^\\.", "");
    if (wanted != null && all.contains(wanted)) {
      return wanted;
    }
    Collection<String> found =
        wanted == null ? unused : all.stream().filter(name -> name.endsWith("." + wanted)).toList();
    if (found.size() == 1) {
      return found.iterator().next();
    }
    if (all.isEmpty()) {
      throw new BadInput(
          language.flag() + ": " + file + " defines no type that could be a message");
    }
    Collection<String> offered = found.isEmpty() ? all : found;
    throw new BadInput(
        language.flag()
            + ": "
            + file
            + (wanted != null && found.isEmpty() ? " has no " + wanted : " has several types")
            + "; name one of "
            + offered.stream().limit(10).collect(joining(", "))
            + (offered.size() > 10 ? " and " + (offered.size() - 10) + " more" : "")
            + ", as in "
            + file
            + ":"
            + offered.iterator().next());
  }

  @Override
  public String toString() {
    return root == null ? file : file + ":" + root;
  }
}
