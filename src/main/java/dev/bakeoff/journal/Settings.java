package dev.bakeoff.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.secrets.Secrets;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * The flags that shape a measurement, as they were given. A journal keeps them masked, with a
 * digest by which a resumed run can tell whether the masked text has changed.
 */
public record Settings(Map<String, List<String>> byFlag) {
  /** The flags that say how long to measure. A resumed run may raise them. */
  public static final List<String> LIMITS =
      List.of("--runs", "--min-runs", "--max-runs", "--budget");

  /** The digest is slow to compute, and salted, so that it is of little use for guessing. */
  private static final int ITERATIONS = 100_000;

  private static final int DIGEST_BITS = 40;

  public Map<String, String> masked(Function<List<String>, String> join) {
    Map<String, String> masked = new TreeMap<>();
    byFlag.forEach((flag, values) -> masked.put(flag, join.apply(mask(flag, values))));
    return masked;
  }

  private static List<String> mask(String flag, List<String> values) {
    List<String> masked = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      // The values of this flag alternate with their names.
      String name = flag.equals("--parameter-list") && i % 2 == 1 ? values.get(i - 1) : "";
      masked.add(Secrets.masker().mask(name, values.get(i)));
    }
    return masked;
  }

  /** These settings with the limits that a journal records. */
  Settings withLimitsOf(Map<String, String> recorded) {
    Map<String, List<String>> flags = new TreeMap<>(byFlag);
    for (String limit : LIMITS) {
      flags.compute(
          limit,
          (flag, now) -> recorded.containsKey(flag) ? List.of(unquoted(recorded.get(flag))) : null);
    }
    return new Settings(flags);
  }

  /** A limit is one word, which a journal has in quotes if it holds a space. */
  private static String unquoted(String limit) {
    return limit.replace("'", "");
  }

  /** A limit as a journal records it, in rounds or in seconds. */
  public static double amount(String flag, String recorded) {
    String text = unquoted(recorded);
    return flag.equals("--budget")
        ? Quantities.seconds(Quantities.duration(text))
        : Quantities.number(text.replaceAll("[_,]", "")).orElse(Double.NaN);
  }

  /** Whether any limit is other than the journal records. */
  public boolean changesLimitsOf(Provenance earlier) {
    return !withLimitsOf(earlier.settings()).byFlag.equals(byFlag);
  }

  /** Null if masking hides nothing. */
  public @Nullable String digest(String salt) {
    if (byFlag.entrySet().stream()
        .allMatch(flag -> mask(flag.getKey(), flag.getValue()).equals(flag.getValue()))) {
      return null;
    }
    PBEKeySpec text =
        new PBEKeySpec(
            Json.line(new TreeMap<>(byFlag)).toCharArray(),
            salt.getBytes(UTF_8),
            ITERATIONS,
            DIGEST_BITS);
    try {
      return HexFormat.of()
          .formatHex(
              SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                  .generateSecret(text)
                  .getEncoded());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }
}
