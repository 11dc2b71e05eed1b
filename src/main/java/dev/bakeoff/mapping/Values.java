package dev.bakeoff.mapping;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rules of fitting that the formats share. None changes a value: each accepts or refuses it.
 */
public final class Values {
  public static final String NOT_UTF8 = "has half of a surrogate pair, which UTF-8 cannot hold";
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,400}(\\.\\d{1,400})?([eE][-+]?\\d{1,3})?");

  private Values() {}

  /** Fits one value. */
  @FunctionalInterface
  public interface Fit {
    @Nullable Object apply(@Nullable Object value);
  }

  public static @Nullable Object member(String key, @Nullable Object value, Fit fit) {
    try {
      return fit.apply(value);
    } catch (Misfit e) {
      throw e.under(Trees.step(key));
    }
  }

  public static Map<String, @Nullable Object> object(@Nullable Object value, String type) {
    if (!(value instanceof Map)) {
      throw Misfit.notA(value, "an object, as " + type + " is");
    }
    return Trees.map(value);
  }

  public static List<@Nullable Object> list(@Nullable Object value, Fit item) {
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

  public static Map<String, @Nullable Object> map(@Nullable Object value, Fit key, Fit member) {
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

  public static Boolean flag(@Nullable Object value) {
    if (!(value instanceof Boolean flag)) {
      throw Misfit.notA(value, "true or false");
    }
    return flag;
  }

  /** The boolean that a map's key spells, or else the key. */
  public static @Nullable Object spelledFlag(@Nullable Object key) {
    return "true".equals(key) || "false".equals(key) ? (Object) "true".equals(key) : key;
  }

  /** The number that a text spells, or else the value as it is. */
  public static @Nullable Object spelledNumber(@Nullable Object value) {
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

  public static String text(@Nullable Object value) {
    if (!(value instanceof String text)) {
      throw Misfit.notA(value, "text");
    }
    if (!fitsUtf8(text)) {
      throw new Misfit(Trees.show(text) + " " + NOT_UTF8);
    }
    return text;
  }

  public static boolean fitsUtf8(String text) {
    for (int i = 0; i < text.length(); i += Character.charCount(text.codePointAt(i))) {
      if (Character.isSurrogate(text.charAt(i)) && Character.isBmpCodePoint(text.codePointAt(i))) {
        return false;
      }
    }
    return true;
  }

  /** The bytes that a text spells in either alphabet of Base64, with or without padding. */
  public static Optional<String> base64(String text) {
    try {
      return Optional.of(
          Trees.ofBytes(Base64.getDecoder().decode(text.replace('-', '+').replace('_', '/'))));
    } catch (IllegalArgumentException otherSpelling) {
      return Optional.empty();
    }
  }

  public static Number integer(@Nullable Object value, int bits, boolean signed, String type) {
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

  public static Double real(@Nullable Object value) {
    if (!(value instanceof Number number)) {
      throw Misfit.notA(value, "a number");
    }
    return value instanceof Double exact
        ? exact
        : keepingDigits(number, number.doubleValue(), "double");
  }

  /** A 32-bit float, as the double that is equal to it. */
  public static Double single(@Nullable Object value) {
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
