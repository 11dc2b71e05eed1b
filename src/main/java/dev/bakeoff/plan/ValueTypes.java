package dev.bakeoff.plan;

import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Words;
import java.math.BigDecimal;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The types that options share. */
public final class ValueTypes {
  public static final ValueType<String> TEXT = text -> text;

  /** A path as it was written; whoever uses it resolves it against the contender's folder. */
  public static final ValueType<Path> PATH = ValueTypes::path;

  /** {@code 5} or {@code 5%}, as 0.05. */
  public static final ValueType<Double> PERCENT =
      new ValueType<>() {
        @Override
        public Double read(String text) {
          return Quantities.percent(text);
        }

        @Override
        public String write(Double share) {
          return Amounts.percent(share);
        }
      };

  public static final ValueType<Duration> TIME = new Time(false);
  public static final ValueType<Duration> POSITIVE_TIME = new Time(true);

  static final ValueType<Boolean> SWITCH =
      new ValueType<>() {
        @Override
        public Boolean read(String text) {
          return truth(text).orElseThrow(() -> new BadInput("'" + text + "' is not true or false"));
        }

        @Override
        public boolean isSwitch() {
          return true;
        }
      };

  /** {@code NAME=VALUE}. */
  public static final ValueType<Map.Entry<String, String>> ASSIGNMENT =
      pair(
          "=",
          text -> {
            int equals = text.indexOf('=');
            if (equals < 1) {
              throw new BadInput("'" + text + "' must be NAME=VALUE");
            }
            return Map.entry(text.substring(0, equals), text.substring(equals + 1));
          });

  private ValueTypes() {}

  /** Reads any of YAML's spellings of true and false. */
  public static Optional<Boolean> truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "y", "on" -> Optional.of(true);
      case "false", "no", "n", "off" -> Optional.of(false);
      default -> Optional.empty();
    };
  }

  public static ValueType<Integer> count(int least) {
    return text -> (int) whole(text, least, Integer.MAX_VALUE);
  }

  public static ValueType<Long> largeCount(long least) {
    return text -> whole(text, least, Long.MAX_VALUE);
  }

  private static long whole(String text, long least, long most) {
    try {
      long value = Long.parseLong(text);
      if (value < least || value > most) {
        throw new BadInput(
            "must be "
                + (value < least ? least + " or more" : most + " or less")
                + ", not "
                + value);
      }
      return value;
    } catch (NumberFormatException e) {
      throw new BadInput("'" + text + "' is not a whole number");
    }
  }

  /** For a flag that takes several words at a time, as {@code -L VAR VALUES} does. */
  public static ValueType<String> words(int count) {
    return new ValueType<>() {
      @Override
      public String read(String text) {
        return text;
      }

      @Override
      public int words() {
        return count;
      }
    };
  }

  /** One of an enum's constants, in lower case. */
  public static <E extends Enum<E>> ValueType<E> choice(Class<E> choices) {
    return text -> Words.parse(choices, text);
  }

  /** A type whose flag may stand alone, and then means {@code implied}. */
  public static <T> ValueType<T> optional(String implied, ValueType<T> type) {
    return new ValueType<>() {
      @Override
      public T read(String text) {
        return type.read(text);
      }

      @Override
      public String write(T value) {
        return Objects.equals(value, type.read(implied)) ? implied : type.write(value);
      }

      @Override
      public Optional<String> impliedText() {
        return Optional.of(implied);
      }
    };
  }

  /** A type whose text is a name, the separator and a value. */
  public static <T> ValueType<T> pair(String separator, ValueType<T> type) {
    return new ValueType<>() {
      @Override
      public T read(String text) {
        return type.read(text);
      }

      @Override
      public String write(T value) {
        return value instanceof Map.Entry<?, ?> pair
            ? pair.getKey() + separator + pair.getValue()
            : type.write(value);
      }

      @Override
      public Optional<String> pairSeparator() {
        return Optional.of(separator);
      }
    };
  }

  private static Path path(String text) {
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw new BadInput("'" + text + "' is not a file's name");
    }
  }

  private record Time(boolean positive) implements ValueType<Duration> {
    @Override
    public Duration read(String text) {
      Duration time = Quantities.duration(text);
      if (positive && time.isZero()) {
        throw new BadInput("must be more than zero");
      }
      return time;
    }

    @Override
    public String write(Duration time) {
      BigDecimal seconds =
          BigDecimal.valueOf(time.toSeconds()).add(BigDecimal.valueOf(time.toNanosPart(), 9));
      return time.toNanosPart() == 0
          ? time.toSeconds() + "s"
          : seconds.movePointRight(3).stripTrailingZeros().toPlainString() + "ms";
    }
  }
}
