package dev.bakeoff.secret;

import dev.bakeoff.secret.NamedValue.Form;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Decides which values of variables, headers and query fields are published: numbers, and those
 * that tell a case's contenders apart. The {@link Masker} is told to hide all others.
 *
 * <p>A text comes with its key, which is the name of its option or {@link #COMMAND}, since the key
 * says how to read it.
 */
public final class AllowList {
  public static final String COMMAND = "command";

  /** The key of a snippet, whose assignments are code and set no variable of the environment. */
  public static final String CODE = "code";

  /** A curl command is copied from a browser's session, and is too tangled to publish a part of. */
  public static final String CURL = "curl";

  private static final Pattern OF_VARIABLES = Pattern.compile("env|cgi-param|header|.*, env");
  private static final Pattern OF_CODE = Pattern.compile("code|init|query|extract|var|title");
  private static final Pattern OF_COMMANDS =
      Pattern.compile(
          "command|reference|setup|relink|cleanup|prepare|conclude|check|shell|start|ready"
              + "|(?:shared )?service [^,]*");

  /** One a line. A line without a name goes on with the value before it. */
  private static final Pattern VARIABLE =
      Pattern.compile("(?sm)^([^\\s=:]++)(?:=|:[ \\t]*+)(.*?)(?=\\n[\\w-]++[=:]|\\z)");

  /** A scenario's step is recorded as "request: GET /, header: A: b, body: c". */
  private static final Pattern HEADERS_OF_STEP =
      Pattern.compile("(?s)\\bheader: (.*?)(?=, [a-z-]++: |\\nrequest: |\\z)");

  /** Elsewhere a lower-case name is an argument, as in dd's if=FILE. */
  private static final Pattern BEFORE_A_VARIABLE =
      Pattern.compile(
          "(?:^|[;&|(\\n]|\\b(?:env|export|declare|sudo)(?:\\s++(?:-u\\s++\\w++|-[\\w-]*+))*+"
              + "|\\s-[eb]|--env|--cookie)\\s*+(?:\\w++=\\S*+\\s++)*['\"]?\\z");

  private final Masker masker;

  public AllowList(Masker masker) {
    this.masker = masker;
  }

  /**
   * Learns one case, of which each contender is given as its texts by key. All cases must come
   * before any other text, since a value that was learned as hidden has not told anything apart.
   */
  public void learnCase(List<Map<String, String>> contenders, Collection<String> parameters) {
    List<Set<Map.Entry<String, String>>> held = new ArrayList<>();
    for (Map<String, String> texts : contenders) {
      held.add(
          texts.entrySet().stream()
              .flatMap(text -> valuesIn(text.getKey(), text.getValue()).stream())
              .collect(Collectors.toSet()));
    }
    held.stream()
        .flatMap(Set::stream)
        .distinct()
        .filter(
            named ->
                parameters.contains(named.getValue())
                    || !held.stream().allMatch(own -> own.contains(named)))
        .forEach(named -> masker.show(named.getKey(), named.getValue()));
  }

  /** Learns the secrets of a text that the user wrote, and the values that it must not show. */
  public void learn(String key, String text) {
    if (key.equals(CURL)) {
      masker.addValue(text);
    }
    valuesIn(key, text).forEach(named -> masker.hide(named.getKey(), named.getValue()));
    if (!holdsVariables(key)) {
      masker.learn(text);
    }
  }

  /** Whether this option takes names with values, which a study file may give as a mapping. */
  public static boolean holdsVariables(String key) {
    return OF_VARIABLES.matcher(key).matches();
  }

  private static List<Map.Entry<String, String>> valuesIn(String key, String text) {
    if (holdsVariables(key)) {
      return VARIABLE
          .matcher(text)
          .results()
          .map(line -> Map.entry(line.group(1), line.group(2)))
          .toList();
    }
    List<Map.Entry<String, String>> values = new ArrayList<>();
    if (key.equals("steps") || key.equals("before")) {
      HEADERS_OF_STEP
          .matcher(text)
          .results()
          .forEach(headers -> values.addAll(valuesIn("header", headers.group(1))));
    }
    if (!OF_CODE.matcher(key).matches()) {
      boolean command = OF_COMMANDS.matcher(key).matches();
      for (NamedValue found : NamedValue.allIn(text)) {
        if (found.form() == Form.QUERY_FIELD
            || found.form() == Form.HEADER_FLAG
            || found.form() == Form.BARE_HEADER_FLAG
            || (command && setsVariable(found, text))) {
          values.add(Map.entry(found.name(), found.written()));
        }
      }
    }
    return values;
  }

  private static boolean setsVariable(NamedValue found, String text) {
    if (found.form() != Form.ASSIGNMENT && found.form() != Form.QUOTED_ASSIGNMENT) {
      return false;
    }
    int name = text.lastIndexOf(found.name(), found.start() - found.name().length() - 1);
    String before = text.substring(Math.max(0, name - 100), name);
    return found.name().matches("[A-Z_][A-Z\\d_]*")
        ? !before.endsWith("/")
        : BEFORE_A_VARIABLE.matcher(before).find();
  }
}
