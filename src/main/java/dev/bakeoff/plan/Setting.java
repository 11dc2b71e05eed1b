package dev.bakeoff.plan;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Placeholders;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What was given for one option. Text is read into its type at once, unless it has a placeholder:
 * then it stays a template until {@link #filled} has put the values in.
 */
public record Setting<T>(Option<T> option, List<Value<T>> values, Place place) {
  /** One value, known or still to be filled in. */
  sealed interface Value<T> {}

  /** {@code text} is how the value was written, and two ways to write one value are equal. */
  private record Known<T>(T value, String text) implements Value<T> {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Known<?> known && Objects.equals(value, known.value);
    }

    @Override
    public int hashCode() {
      return Objects.hashCode(value);
    }
  }

  private record Template<T>(String text) implements Value<T> {}

  /** Throws {@link BadInput} for a text that is not of the option's type. */
  public static <T> Setting<T> read(Option<T> option, List<String> texts, Place place) {
    List<Value<T>> values = new ArrayList<>();
    for (String text : texts) {
      if (Placeholders.occurIn(text)) {
        values.add(new Template<>(text));
      } else {
        values.addAll(parse(option, text, place));
      }
    }
    return new Setting<>(option, List.copyOf(values), place);
  }

  /** For an option whose type has {@link ValueType#keys}. */
  @SuppressWarnings("unchecked") // Only the type of sections has keys.
  public static Setting<Section> ofSections(Option<?> option, List<Section> sections, Place place) {
    return new Setting<>(
        (Option<Section>) option,
        sections.stream().<Value<Section>>map(section -> new Known<>(section, "")).toList(),
        place);
  }

  static <T> Setting<T> of(Option<T> option, T value) {
    return new Setting<>(
        option, List.of(new Known<>(value, option.type().write(value))), Place.COMMAND_LINE);
  }

  private static <T> List<Known<T>> parse(Option<T> option, String text, Place place) {
    Optional<String> implied = option.type().impliedText();
    Optional<Boolean> truth = implied.isPresent() ? ValueTypes.truth(text) : Optional.empty();
    if (truth.isPresent()) {
      // A flag whose value is optional can be switched on and off, as in "same-output: true".
      return truth.get()
          ? List.of(new Known<>(option.type().read(implied.get()), text))
          : List.of();
    }
    List<Known<T>> parsed = new ArrayList<>();
    for (String part :
        option.is(Option.Trait.COMMA_SEPARATED) ? text.split(",", 0) : new String[] {text}) {
      try {
        parsed.add(new Known<>(option.type().read(part), part));
      } catch (BadInput e) {
        // The message either goes on from the flag ("must be ...") or stands by itself.
        String message = String.valueOf(e.getMessage());
        throw place.error(option.flag() + (message.startsWith("must ") ? " " : ": ") + message);
      }
    }
    return parsed;
  }

  /** Every placeholder in every option is filled here. */
  Setting<T> filled(Map<String, String> placeholders) {
    List<Value<T>> filled = new ArrayList<>();
    for (Value<T> value : values) {
      if (value instanceof Template<T> template) {
        filled.addAll(
            read(option, List.of(Placeholders.fill(template.text, placeholders)), place).values);
      } else if (value instanceof Known<T> known && known.value instanceof Section section) {
        @SuppressWarnings("unchecked") // It is a Section, as the value was.
        T inner = (T) section.filled(placeholders);
        filled.add(new Known<>(inner, ""));
      } else {
        filled.add(value);
      }
    }
    return new Setting<>(option, List.copyOf(filled), place);
  }

  /** Reads again each value whose text the function changes. */
  Setting<T> rewritten(UnaryOperator<String> change) {
    List<Value<T>> rewritten = new ArrayList<>();
    for (Value<T> value : values) {
      if (value instanceof Known<T> known && known.value instanceof Section section) {
        @SuppressWarnings("unchecked") // It is a Section, as the value was.
        T inner = (T) new Section(section.options().rewritten(change), section.place());
        rewritten.add(new Known<>(inner, ""));
      } else {
        String text = change.apply(textOf(value));
        rewritten.addAll(
            text.equals(textOf(value))
                ? List.of(value)
                : read(option, List.of(text), place).values);
      }
    }
    return new Setting<>(option, List.copyOf(rewritten), place);
  }

  /** The values. Braces that nothing has filled belong to the text, as in a regular expression. */
  List<T> resolved() {
    List<T> resolved = new ArrayList<>();
    for (Value<T> value : values) {
      if (value instanceof Template<T> template) {
        parse(option, template.text, place).forEach(known -> resolved.add(known.value));
      } else if (value instanceof Known<T> known) {
        resolved.add(known.value);
      }
    }
    return resolved;
  }

  /** The values as they were written, one on each line. */
  String text() {
    return values.stream().map(Setting::textOf).collect(joining("\n"));
  }

  /** The values as they were written. {@link #read} makes the same setting of them. */
  public List<String> texts() {
    boolean switchedOff = values.isEmpty() && option.type().impliedText().isPresent();
    return switchedOff ? List.of("false") : values.stream().map(Setting::textOf).toList();
  }

  /** The values as their type writes them, so that 2s and 2000ms give the same text. */
  public List<String> canonicalTexts() {
    return values.stream()
        .map(value -> value instanceof Known<T> known ? canonical(known) : textOf(value))
        .toList();
  }

  /** A value that its type cannot write without a loss keeps the text that it was read from. */
  private String canonical(Known<T> known) {
    String written = option.type().write(known.value);
    try {
      return Objects.equals(option.type().read(written), known.value) ? written : textOf(known);
    } catch (BadInput unreadable) {
      return textOf(known);
    }
  }

  private static String textOf(Value<?> value) {
    if (value instanceof Known<?> known) {
      return known.value instanceof Section section
          ? section.options().texts().entrySet().stream()
              .map(each -> each.getKey() + ": " + each.getValue())
              .collect(joining(", "))
          : known.text;
    }
    return ((Template<?>) value).text;
  }

  /** Whether it switches its option off, as "same-output: false" does. */
  boolean isOff() {
    return values.isEmpty()
        || (values.get(0) instanceof Known<T> known && Boolean.FALSE.equals(known.value));
  }

  boolean mentions(String placeholder) {
    return values.stream()
        .anyMatch(
            value ->
                value instanceof Template<T> template
                    && Placeholders.mentions(template.text, placeholder));
  }

  Setting<T> only(int index) {
    return new Setting<>(option, List.of(values.get(index)), place);
  }
}
