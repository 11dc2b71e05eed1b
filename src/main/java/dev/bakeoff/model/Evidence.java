package dev.bakeoff.model;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The facts of one trial, each with a value of its own type. It is immutable. */
public final class Evidence {
  public static final Evidence NONE = new Evidence(Map.of());

  private final Map<Fact<?>, Object> values;

  private Evidence(Map<Fact<?>, Object> values) {
    this.values = Map.copyOf(values);
  }

  public <T> Evidence with(Fact<T> fact, T value) {
    Map<Fact<?>, Object> all = new HashMap<>(values);
    all.put(fact, value);
    return new Evidence(all);
  }

  Evidence without(Fact<?> fact) {
    Map<Fact<?>, Object> all = new HashMap<>(values);
    all.remove(fact);
    return new Evidence(all);
  }

  @SuppressWarnings("unchecked") // A value can only be added with a fact of the same type.
  public <T> Optional<T> get(Fact<T> fact) {
    return Optional.ofNullable((T) values.get(fact));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Evidence that && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return values.values().toString();
  }
}
