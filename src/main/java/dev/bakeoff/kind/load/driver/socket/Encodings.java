package dev.bakeoff.kind.load.driver.socket;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.kind.load.driver.Request;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Encodes one connection's requests. Each of those that are reused is encoded once in a trial. */
public final class Encodings<T> {
  private final Function<Request, T> encoder;
  private final Map<Request, T> ofAllConnections;
  private @Nullable Request last;
  private @Nullable T lastEncoded;

  public Encodings(Function<Request, T> encoder) {
    this(encoder, Collections.synchronizedMap(new IdentityHashMap<>()));
  }

  private Encodings(Function<Request, T> encoder, Map<Request, T> ofAllConnections) {
    this.encoder = encoder;
    this.ofAllConnections = ofAllConnections;
  }

  public Encodings<T> forAnotherConnection() {
    return new Encodings<>(encoder, ofAllConnections);
  }

  @SuppressWarnings("ReferenceEquality") // Comparing contents would cost as much as encoding them.
  public T of(Request request) {
    if (request != last) {
      lastEncoded =
          request.isReused()
              ? ofAllConnections.computeIfAbsent(request, encoder)
              : encoder.apply(request);
      last = request;
    }
    return requireNonNull(lastEncoded);
  }
}
