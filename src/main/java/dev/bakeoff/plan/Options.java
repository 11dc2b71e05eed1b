package dev.bakeoff.plan;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The options that were given, with their typed values. It is immutable. */
public record Options(Map<Option<?>, Setting<?>> settings) {
  public static final Options NONE = new Options(Map.of());

  public Options {
    settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
  }

  public static Options of(List<Setting<?>> settings) {
    Map<Option<?>, Setting<?>> byOption = new LinkedHashMap<>();
    settings.forEach(setting -> byOption.put(setting.option(), setting));
    return new Options(byOption);
  }

  /** Whether the option was given. A switch that is off counts as not given. */
  public boolean has(Option<?> option) {
    Setting<?> setting = settings.get(option);
    return setting != null && !setting.isOff();
  }

  /** The value of an option that has a default, or that is known to be given. */
  public <T> T get(Option<T> option) {
    return requireNonNull(orNull(option), () -> option + " has no default");
  }

  /** The value that was given, or else the default, if there is one. */
  public <T> @Nullable T orNull(Option<T> option) {
    List<T> values = all(option);
    if (values.size() > 1) {
      throw new BadInput(option.flag() + " takes one value here, not " + values.size());
    }
    return values.isEmpty() ? option.fallback() : values.get(0);
  }

  public <T> Optional<T> find(Option<T> option) {
    return Optional.ofNullable(orNull(option));
  }

  /** Every value of an option that takes several, in order. */
  @SuppressWarnings("unchecked") // Each setting is stored under its own option.
  public <T> List<T> all(Option<T> option) {
    Setting<T> setting = (Setting<T>) settings.get(option);
    return setting == null ? List.of() : setting.resolved();
  }

  /** The values of a {@code NAME=VALUE} option by name; the last one for a name wins. */
  public Map<String, String> byName(Option<Map.Entry<String, String>> option) {
    Map<String, String> values = new LinkedHashMap<>();
    all(option).forEach(pair -> values.put(pair.getKey(), pair.getValue()));
    return values;
  }

  /** How many values were given, whether or not they are filled in yet. */
  public int count(Option<?> option) {
    Setting<?> setting = settings.get(option);
    return setting == null ? 0 : setting.values().size();
  }

  /** Keeps just one of an option's values. */
  public Options only(Option<?> option, int index) {
    return with(requireNonNull(settings.get(option)).only(index));
  }

  public <T> Options with(Option<T> option, T value) {
    return with(Setting.of(option, value));
  }

  public Options with(Setting<?> setting) {
    Map<Option<?>, Setting<?>> more = new LinkedHashMap<>(settings);
    more.put(setting.option(), setting);
    return new Options(more);
  }

  public Options without(Option<?> option) {
    return where(other -> !other.equals(option));
  }

  public Options where(Predicate<Option<?>> wanted) {
    Map<Option<?>, Setting<?>> kept = new LinkedHashMap<>(settings);
    kept.keySet().removeIf(wanted.negate());
    return new Options(kept);
  }

  /**
   * Lays {@code winner} over these. It also takes the place of the options that exclude its own.
   */
  public Options overriddenBy(Options winner, OptionTable table) {
    Map<Option<?>, Setting<?>> merged = new LinkedHashMap<>(settings);
    winner.settings.keySet().stream()
        .filter(winner::has)
        .forEach(option -> merged.keySet().removeAll(table.excludedBy(option)));
    merged.putAll(winner.settings);
    return new Options(merged);
  }

  public Options filled(Map<String, String> placeholders) {
    Map<Option<?>, Setting<?>> filled = new LinkedHashMap<>(settings);
    filled.replaceAll((option, setting) -> setting.filled(placeholders));
    return new Options(filled);
  }

  Options rewritten(UnaryOperator<String> change) {
    Map<Option<?>, Setting<?>> rewritten = new LinkedHashMap<>(settings);
    rewritten.replaceAll((option, setting) -> setting.rewritten(change));
    return new Options(rewritten);
  }

  /**
   * Every value that was given, but for those that cannot be read until a port or a folder is
   * known.
   */
  public List<Object> values() {
    List<Object> values = new ArrayList<>();
    for (Setting<?> setting : settings.values()) {
      try {
        for (Object value : setting.resolved()) {
          values.addAll(
              value instanceof Section section ? section.options().values() : List.of(value));
        }
      } catch (BadInput notYet) {
        // requireValid reports it, if it is still wrong once it has been filled in.
      }
    }
    return values;
  }

  /** The first option that still waits for this placeholder. */
  public Optional<Option<?>> mentioning(String placeholder) {
    return settings.values().stream()
        .filter(setting -> setting.mentions(placeholder))
        .<Option<?>>map(Setting::option)
        .findFirst();
  }

  /** Throws {@link BadInput} for a value that is not of its type now that all is filled in. */
  public void requireValid() {
    settings.values().forEach(Setting::resolved);
  }

  /** The flags that give these options. */
  public List<String> asFlags() {
    List<String> words = new ArrayList<>();
    settings.forEach(
        (option, setting) -> {
          ValueType<?> type = option.type();
          List<String> texts = setting.texts();
          for (int i = 0; i < texts.size(); i += type.words()) {
            if (type.isSwitch() || type.impliedText().isPresent()) {
              words.add(option.flag() + "=" + texts.get(i));
            } else {
              words.add(option.flag());
              words.addAll(texts.subList(i, i + type.words()));
            }
          }
        });
    return words;
  }

  /**
   * By name, the options that are a part of a study's identity, with their values in one spelling.
   * Resuming, pooling, trends and {@code --against} all compare these texts.
   */
  public Map<String, List<String>> identity() {
    Map<String, List<String>> byName = new LinkedHashMap<>();
    where(option -> option.is(Option.Role.IDENTITY) && has(option))
        .settings
        .forEach((option, setting) -> byName.put(option.name(), setting.canonicalTexts()));
    return byName;
  }

  /** What the {@link #identity} says of how one contender is measured, with a value a line. */
  public Map<String, String> asSettings() {
    Map<String, String> byName = new LinkedHashMap<>();
    where(option -> !option.is(Option.Trait.CHOOSES_CONTENDERS))
        .identity()
        .forEach((name, texts) -> byName.put(name, String.join("\n", texts)));
    return byName;
  }

  /** By each option's name, its values as they were written. */
  public Map<String, String> texts() {
    Map<String, String> texts = new LinkedHashMap<>();
    settings.forEach((option, setting) -> texts.put(option.name(), setting.text()));
    return texts;
  }
}
