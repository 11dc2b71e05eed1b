package dev.bakeoff.plan;

import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a user can set. It is declared once, and the flag, the key of a study file, the
 * help and the JSON Schema all come from that declaration.
 *
 * @param <T> the type of one value
 */
public final class Option<T> {
  /** What an option decides, and so whether a resumed run may change it. */
  public enum Role {
    /** What is measured, or how. With another value it is another study. This is the default. */
    IDENTITY,
    /** How long to measure. A resumed run may raise it. */
    LIMIT,
    /** Only the report, or where results go. A resumed run may change it. */
    REPORT
  }

  /** What sets an option apart from one that takes a single value, for each contender. */
  public enum Trait {
    /** It may be given several times, and takes a list in a study file. */
    REPEATS,
    /** Commas separate several values. */
    COMMA_SEPARATED,
    /** Its flag takes every word up to the next flag. */
    TAKES_THE_REST,
    /** A contender has one value, but a command line may give it once for each contender. */
    ONCE_FOR_EACH,
    /** It concerns the whole study, so a contender cannot override it. */
    WHOLE_STUDY,
    /** It only chooses the contenders, and does not change how any of them is measured. */
    CHOOSES_CONTENDERS,
    /** It names a file to write, which a study file gives relative to its own folder. */
    OUTPUT_FILE,
    /** It arranges a command line, and is no key of a study file. */
    FLAG_ONLY
  }

  private final String name;
  private final ValueType<T> type;
  private final String label;
  private final String help;
  private final @Nullable T fallback;
  private final Set<Trait> traits;
  private final Role role;

  private Option(
      String name,
      ValueType<T> type,
      String label,
      String help,
      @Nullable T fallback,
      Set<Trait> traits,
      Role role) {
    this.name = name;
    this.type = type;
    this.label = label;
    this.help = help;
    this.fallback = fallback;
    this.traits = traits;
    this.role = role;
  }

  /**
   * An option that takes a value.
   *
   * @param name the study key, which is also the flag without its dashes
   * @param label stands for the value in the help, as TIME does
   */
  public static <T> Option<T> of(String name, ValueType<T> type, String label, String help) {
    return new Option<>(name, type, label, help, null, Set.of(), Role.IDENTITY);
  }

  /** An option that is off unless it is given. */
  public static Option<Boolean> onOff(String name, String help) {
    return of(name, ValueTypes.SWITCH, "", help).orElse(false);
  }

  /** This option with a default. */
  public Option<T> orElse(T value) {
    return new Option<>(name, type, label, help, value, traits, role);
  }

  public Option<T> with(Trait first, Trait... more) {
    Set<Trait> all = EnumSet.of(first, more);
    all.addAll(traits);
    return new Option<>(name, type, label, help, fallback, all, role);
  }

  public Option<T> as(Role other) {
    return new Option<>(name, type, label, help, fallback, traits, other);
  }

  public String name() {
    return name;
  }

  public String flag() {
    return "--" + name;
  }

  public ValueType<T> type() {
    return type;
  }

  public String label() {
    return label;
  }

  /** The help, which ends with the default where there is one to tell. */
  public String help() {
    return fallback == null || type.isSwitch()
        ? help
        : help.replaceFirst("\\.$", "") + " (default " + type.write(fallback) + ").";
  }

  @Nullable T fallback() {
    return fallback;
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public boolean is(Role other) {
    return role == other;
  }

  public boolean takesSeveral() {
    return is(Trait.REPEATS) || is(Trait.COMMA_SEPARATED);
  }

  @Override
  public String toString() {
    return flag();
  }
}
