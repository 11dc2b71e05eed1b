package dev.bakeoff.kind.format.binding;

import dev.bakeoff.kind.format.codec.Limit;
import dev.bakeoff.kind.format.tree.Trees;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rules of fitting that the formats share. None changes a value: each accepts or refuses it.
 */
final class Values {
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,400}(\\.\\d{1,400})?([eE][-+]?\\d{1,3})?");

  private Values() {}

  /** Fits one value. */
  @FunctionalInterface
  interface Fit {
    @Nullable Object apply(@Nullable Object value);
  }

  static @Nullable Object member(String key, @Nullable Object value, Fit fit) {
    try {
      return fit.apply(value);
    } catch (Misfit e) {
      throw e.under(Trees.step(key));
    }
  }

  static Map<String, @Nullable Object> object(@Nullable Object value, String type) {
    if (!(value instanceof Map)) {
      throw Misfit.notA(value, "an object, as " + type + " is");
    }
    return Trees.map(value);
  }

  static List<@Nullable Object> list(@Nullable Object value, Fit item) {
    if (!(value instanceof List<?> items)) {
      throw Misfit.notA(value, "a list");
    }
    List<@Nullable Object> fitted = new ArrayList<>(items.size());
    try {
      items.forEach(each -> fitted.add(item.apply(each)));
    } catch (Misfit e) {
      throw e.under("[" + fitted.size() + "]");
    }
    return fitted;
  }

  static Map<String, @Nullable Object> map(@Nullable Object value, Fit key, Fit member) {
    Map<String, @Nullable Object> fitted = new LinkedHashMap<>();
    object(value, "a map")
        .forEach(
            (name, each) -> {
              String spelled = String.valueOf(member(name, name, key));
              if (fitted.containsKey(spelled)) {
                throw new Misfit("another key stands for " + spelled + " too")
                    .under(Trees.step(name));
              }
              fitted.put(spelled, member(name, each, member));
            });
    return fitted;
  }

  static Boolean flag(@Nullable Object value) {
    if (!(value instanceof Boolean flag)) {
      throw Misfit.notA(value, "true or false");
    }
    return flag;
  }

  /** The boolean that a map's key spells, or else the key. */
  static @Nullable Object spelledFlag(@Nullable Object key) {
    return "true".equals(key) || "false".equals(key) ? (Object) "true".equals(key) : key;
  }

  /** The number that a text spells, or else the value as it is. */
  static @Nullable Object spelledNumber(@Nullable Object value) {
    if (!(value instanceof String text)) {
      return value;
    }
    if (List.of("NaN", "Infinity", "-Infinity").contains(text)) {
      return Double.valueOf(text);
    }
    if (!NUMBER.matcher(text).matches()) {
      return text;
    }
    BigDecimal number = new BigDecimal(text);
    if (number.signum() == 0) {
      // A double keeps the sign of "-0.0".
      return text.startsWith("-") ? (Object) (-0.0) : (Object) 0L;
    }
    return number.stripTrailingZeros().scale() <= 0 ? Trees.integer(number.toBigInteger()) : number;
  }

  static String text(@Nullable Object value) {
    if (!(value instanceof String text)) {
      throw Misfit.notA(value, "text");
    }
    Limit.firstMet(Set.of(Limit.HALF_SURROGATE), text)
        .ifPresent(
            met -> {
              throw new Misfit(met.reason());
            });
    return text;
  }

  static Number integer(@Nullable Object value, int bits, boolean signed, String type) {
    BigInteger whole;
    if (value instanceof Long number) {
      whole = BigInteger.valueOf(number);
    } else if (value instanceof BigInteger number) {
      whole = number;
    } else if (value instanceof Double number
        && Double.isFinite(number)
        && number == Math.rint(number)) {
      whole = BigDecimal.valueOf(number).toBigInteger();
    } else {
      throw Misfit.notA(value, "a whole number");
    }
    if (signed ? whole.bitLength() >= bits : (whole.signum() < 0 || whole.bitLength() > bits)) {
      throw new Misfit(whole + " does not fit in " + type);
    }
    return Trees.integer(whole);
  }

  static Double real(@Nullable Object value) {
    if (!(value instanceof Number number)) {
      throw Misfit.notA(value, "a number");
    }
    return value instanceof Double exact
        ? exact
        : keepingDigits(number, number.doubleValue(), "double");
  }

  /** A 32-bit float, as the double that is equal to it. */
  static Double single(@Nullable Object value) {
    double wide = real(value);
    double narrow = (float) wide;
    return Double.compare(narrow, wide) == 0
        ? narrow
        : keepingDigits(Trees.number(value), narrow, "float");
  }

  /**
   * 0.1 fits a float, since the nearest one is 0.1 to that many digits. 0.123456789012 does not.
   */
  private static double keepingDigits(Number written, double held, String type) {
    BigDecimal digits = new BigDecimal(written.toString());
    MathContext asWritten = new MathContext(digits.stripTrailingZeros().precision());
    boolean kept =
        Double.isFinite(held)
            && (new BigDecimal(held).round(asWritten).compareTo(digits) == 0
                || new BigDecimal(
                            type.equals("float")
                                ? Float.toString((float) held)
                                : Double.toString(held))
                        .compareTo(digits)
                    == 0);
    if (!kept) {
      throw new Misfit(written + " would lose digits in a " + type);
    }
    return held;
  }
}
