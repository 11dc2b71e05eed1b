package dev.bakeoff.plan;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Placeholders;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What was given for one option. Text is read into its type at once, unless it has a placeholder:
 * then it stays a template until {@link #filled} has put the values in.
 */
public record Setting<T>(Option<T> option, List<Value<T>> values, Place place) {
  /** One value, known or still to be filled in. */
  sealed interface Value<T> {}

  private record Known<T>(T value) implements Value<T> {}

  private record Template<T>(String text) implements Value<T> {}

  /** Throws {@link BadInput} for a text that is not of the option's type. */
  public static <T> Setting<T> read(Option<T> option, List<String> texts, Place place) {
    List<Value<T>> values = new ArrayList<>();
    for (String text : texts) {
      if (Placeholders.occurIn(text)) {
        values.add(new Template<>(text));
      } else {
        parse(option, text, place).forEach(value -> values.add(new Known<>(value)));
      }
    }
    return new Setting<>(option, List.copyOf(values), place);
  }

  /** For an option whose type has {@link ValueType#keys}. */
  @SuppressWarnings("unchecked") // Only the type of sections has keys.
  public static Setting<Section> ofSections(Option<?> option, List<Section> sections, Place place) {
    return new Setting<>(
        (Option<Section>) option,
        sections.stream().<Value<Section>>map(Known::new).toList(),
        place);
  }

  static <T> Setting<T> of(Option<T> option, T value) {
    return new Setting<>(option, List.of(new Known<>(value)), Place.COMMAND_LINE);
  }

  private static <T> List<T> parse(Option<T> option, String text, Place place) {
    Optional<String> implied = option.type().impliedText();
    Optional<Boolean> truth = implied.isPresent() ? ValueTypes.truth(text) : Optional.empty();
    if (truth.isPresent()) {
      // A flag whose value is optional can be switched on and off, as in "same-output: true".
      return truth.get() ? List.of(option.type().read(implied.get())) : List.of();
    }
    List<T> parsed = new ArrayList<>();
    for (String part :
        option.is(Option.Trait.COMMA_SEPARATED) ? text.split(",", 0) : new String[] {text}) {
      try {
        parsed.add(option.type().read(part));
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
        filled.add(new Known<>(inner));
      } else {
        filled.add(value);
      }
    }
    return new Setting<>(option, List.copyOf(filled), place);
  }

  /** The values. Braces that nothing has filled belong to the text, as in a regular expression. */
  List<T> resolved() {
    List<T> resolved = new ArrayList<>();
    for (Value<T> value : values) {
      if (value instanceof Template<T> template) {
        resolved.addAll(parse(option, template.text, place));
      } else if (value instanceof Known<T> known) {
        resolved.add(known.value);
      }
    }
    return resolved;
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
