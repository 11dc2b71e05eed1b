package dev.bakeoff.kind.format.binding;

import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Values;
import dev.bakeoff.text.Words;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/** The ways in which data writes bytes as text. What one of them writes, the next can read too. */
public enum ByteSpelling {
  /** Digits, perhaps after {@code 0x} or PostgreSQL's {@code \x}, or grouped as a UUID. */
  HEX("hex"),
  /** Either alphabet, with or without padding. */
  BASE64("Base64"),
  /** One character for each byte, as in Avro's JSON. */
  LATIN1("the characters U+0000 to U+00FF");

  static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private final String description;

  /**
   * A value of {@code --bytes}.
   *
   * @param key the data's key for the field; empty for every field
   */
  public record Choice(String key, ByteSpelling spelling) {
    public static Choice parse(String text) {
      int sign = text.indexOf('=');
      return new Choice(
          text.substring(0, Math.max(0, sign)).strip(),
          Words.parse(ByteSpelling.class, text.substring(sign + 1).strip()));
    }

    String typed() {
      return (key.isEmpty() ? "" : key + "=") + Words.of(spelling);
    }
  }

  ByteSpelling(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }

  /** The bytes as a tree holds them; empty if the text is not in this spelling. */
  Optional<String> read(String text) {
    try {
      return switch (this) {
        case HEX -> Optional.of(Trees.ofBytes(HexFormat.of().parseHex(hexDigits(text))));
        case BASE64 -> Values.base64(text);
        case LATIN1 -> Optional.of(text).filter(all -> all.chars().allMatch(each -> each <= 0xFF));
      };
    } catch (IllegalArgumentException otherSpelling) {
      return Optional.empty();
    }
  }

  private static String hexDigits(String text) {
    if (text.startsWith("0x") || text.startsWith("\\x")) {
      return text.substring(2);
    }
    return UUID.matcher(text).matches() ? text.replace("-", "") : text;
  }

  /** Most words can be read as Base64 without padding, so only padded text looks like it. */
  boolean isSuggestedBy(String text) {
    return (this != BASE64 || text.length() % 4 == 0) && read(text).isPresent();
  }
}
