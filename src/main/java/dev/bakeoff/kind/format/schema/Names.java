package dev.bakeoff.kind.format.schema;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Turns keys into identifiers. Any two differ in more than case and underscores, as protoc demands.
 */
final class Names {
  private static final int LONGEST = 60;

  private final Map<String, Integer> uses = new HashMap<>();

  /** A namer for types, which avoids the names that generated code uses itself. */
  static Names forTypes() {
    Names names = new Names();
    List.of(
            "Root",
            "None",
            "True",
            "False",
            "Object",
            "String",
            "List",
            "Map",
            "Set",
            "Exception",
            "Builder",
            "Schema",
            "Descriptor")
        .forEach(names::reserve);
    return names;
  }

  void reserve(String name) {
    uses.putIfAbsent(fold(name), 1);
  }

  String field(String key) {
    String name = key.replaceAll("[^A-Za-z0-9_]+", "_");
    return claim(
        name.matches("[A-Za-z].*") ? name : "f" + (name.startsWith("_") ? "" : "_") + name);
  }

  String type(String hint) {
    String name =
        Pattern.compile("[A-Za-z0-9]+")
            .matcher(hint)
            .results()
            .map(
                word ->
                    Character.toUpperCase(word.group().charAt(0))
                        + word.group().substring(1).toLowerCase(Locale.ROOT))
            .collect(joining());
    // protoc keeps names that end in Entry for maps.
    return claim(
        (name.matches("[A-Z].*") ? name : "Type" + name) + (name.endsWith("Entry") ? "Type" : ""));
  }

  private String claim(String wanted) {
    String stem = wanted.substring(0, Math.min(wanted.length(), LONGEST));
    String name = stem;
    while (uses.putIfAbsent(fold(name), 1) != null) {
      name = stem + "_" + uses.merge(fold(stem), 1, Integer::sum);
    }
    return name;
  }

  private static String fold(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }
}
