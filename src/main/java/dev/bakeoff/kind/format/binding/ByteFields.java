package dev.bakeoff.kind.format.binding;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.kind.format.schema.SchemaLanguage;
import dev.bakeoff.mapping.Misfit;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Values;
import dev.bakeoff.mapping.proto.ProtoFit;
import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the data's fields of bytes, each in the spelling that {@code --bytes} gives it or else in
 * the format's own. Hex is also valid Base64, and Base64 is valid in Avro's JSON, so such a field
 * would fit and give a wrong size. {@link #requireUnambiguous} refuses it.
 */
final class ByteFields implements ProtoFit.Dialect {
  /** Base64 of this length has only hex digits about once in 5,000 times. */
  private static final int TELLING_LENGTH = 8;

  private final ByteSpelling usual;
  private final Map<String, ByteSpelling> chosen = new HashMap<>();
  private final Map<String, Evidence> evidence = new LinkedHashMap<>();

  /** The key of the field that is being fitted. */
  private String key = "";

  /** The other spellings that all of a field's values so far suggest, and its first few values. */
  private record Evidence(Set<ByteSpelling> suggested, Set<String> examples) {
    boolean isTelling() {
      String all = String.join("", examples);
      return !suggested.isEmpty() && (all.length() >= TELLING_LENGTH || all.endsWith("="));
    }
  }

  ByteFields(SchemaUse use) {
    usual = use.language() == SchemaLanguage.AVRO ? ByteSpelling.LATIN1 : ByteSpelling.BASE64;
    use.bytes().forEach(choice -> chosen.put(choice.key(), choice.spelling()));
  }

  /** Fits a field's value. Any bytes in its lists, maps and wrappers count as that field's. */
  @Override
  public @Nullable Object field(String fieldKey, @Nullable Object value, Values.Fit fit) {
    String outer = key;
    key = fieldKey;
    try {
      return Values.member(fieldKey, value, fit);
    } finally {
      key = outer;
    }
  }

  /** The spelling that the user gave for the current field. */
  Optional<ByteSpelling> chosen() {
    return Optional.ofNullable(chosen.getOrDefault(key, chosen.get("")));
  }

  /** Bytes of any length. */
  @Override
  public String read(@Nullable Object value) {
    String text = Values.text(value);
    String bytes = decode(text);
    if (chosen().isEmpty() && !text.isEmpty()) {
      Evidence seen =
          evidence.computeIfAbsent(
              key, unused -> new Evidence(narrowerSpellings(), new LinkedHashSet<>()));
      seen.suggested.removeIf(spelling -> !spelling.isSuggestedBy(text));
      if (seen.examples.size() < TELLING_LENGTH) {
        seen.examples.add(text);
      }
    }
    return bytes;
  }

  /** Bytes whose length the caller checks, which shows a wrong spelling. */
  String decode(String text) {
    ByteSpelling spelling = chosen().orElse(usual);
    return spelling
        .read(text)
        .orElseThrow(() -> Misfit.notA(text, "bytes in " + spelling.description() + hint(text)));
  }

  /** The end of a message that refuses this value: the flag that would read it, if there is one. */
  String hint(@Nullable Object value) {
    return Stream.of(ByteSpelling.HEX, ByteSpelling.BASE64)
        .filter(spelling -> spelling != chosen().orElse(usual))
        .filter(spelling -> value instanceof String text && spelling.isSuggestedBy(text))
        .findFirst()
        .map(
            spelling ->
                "; if it is "
                    + spelling.description()
                    + ", give --bytes "
                    + new ByteSpelling.Choice(key, spelling).typed())
        .orElse("");
  }

  private Set<ByteSpelling> narrowerSpellings() {
    Set<ByteSpelling> spellings = EnumSet.range(ByteSpelling.HEX, usual);
    spellings.remove(usual);
    return spellings;
  }

  /** Call it once every message has been fitted. */
  void requireUnambiguous() {
    List<ByteSpelling.Choice> likely = new ArrayList<>();
    List<String> examples = new ArrayList<>();
    evidence.forEach(
        (each, seen) -> {
          if (seen.isTelling()) {
            likely.add(new ByteSpelling.Choice(each, seen.suggested.iterator().next()));
            examples.addAll(seen.examples);
          }
        });
    if (!likely.isEmpty()) {
      throw new BadInput(
          "cannot tell whether bytes such as "
              + Trees.show(examples.get(0))
              + " are written in "
              + likely.get(0).spelling().description()
              + " or in "
              + usual.description()
              + ", which changes their size; give --bytes "
              + likely.stream().map(ByteSpelling.Choice::typed).collect(joining(","))
              + " or --bytes "
              + likely.stream()
                  .map(choice -> new ByteSpelling.Choice(choice.key(), usual).typed())
                  .collect(joining(",")));
    }
  }
}
