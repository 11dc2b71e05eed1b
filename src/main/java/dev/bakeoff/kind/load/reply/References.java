package dev.bakeoff.kind.load.reply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.kind.load.traffic.Step;
import dev.bakeoff.mapping.proto.RpcMethod;
import dev.bakeoff.secret.Masker;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The replies that one case's others must equal under {@code --same-output}: the baseline's first
 * to each request. It stops adding when it is full, and requests that it lacks are not compared.
 */
public final class References {
  private static final int MOST_REPLIES = 100_000;
  private static final int MOST_DIGESTS = 200;
  private static final long MOST_BYTES = 64L << 20;

  /** Parsed JSON takes about this many times the room of its text. */
  private static final int JSON_GROWTH = 8;

  private final Map<Long, Reply> byRequest = new ConcurrentHashMap<>();
  private final NavigableMap<Long, String> lowest = new TreeMap<>();
  private volatile boolean accepts = true;
  private final AtomicLong bytes = new AtomicLong();
  private final AtomicReference<@Nullable Object> model = new AtomicReference<>();

  /** The last other text that had each reference's values, which need not be parsed again. */
  private final Map<Long, byte[]> spellings = new ConcurrentHashMap<>();

  /** By the place of a step, the first gRPC method that any contender calls there. */
  private final Map<Integer, RpcMethod> methods = new ConcurrentHashMap<>();

  private volatile boolean hasCalls;

  /**
   * Has JSON compared as the messages of these steps' methods from now on. A server that is asked
   * for its schema may start only after the baseline's trial, so the references are read again.
   */
  public void learn(List<Step> steps) {
    hasCalls = true;
    for (Step step : steps) {
      RpcMethod method = step.method();
      if (method != null && methods.putIfAbsent(step.place(), method) == null) {
        byRequest.replaceAll(
            (request, reply) -> reply.place() == step.place() ? reply.mappedBy(method) : reply);
      }
    }
  }

  /** Whether a rival's server has yet to tell its schema. */
  boolean awaitsSchema() {
    return hasCalls && methods.isEmpty();
  }

  /** A step's own method comes first, since each revision may have its own schema. */
  @Nullable RpcMethod methodFor(Step step) {
    return step.method() != null ? step.method() : methods.get(step.place());
  }

  byte @Nullable [] spellingOf(long request) {
    return spellings.get(request);
  }

  void addSpelling(long request, byte[] body) {
    spellings.put(request, body);
  }

  /** The first contender that asks is the model, until it fails. */
  public boolean isModel(Object contender) {
    return model.compareAndSet(null, contender) || contender.equals(model.get());
  }

  public void failed(Object contender) {
    model.compareAndSet(contender, null);
  }

  @Nullable Reply of(long request) {
    return byRequest.get(request);
  }

  /** The model's warm-up must not use the room up, unless it has the requests that are measured. */
  void accept(boolean on) {
    accepts = on;
  }

  boolean hasRoom() {
    return accepts && byRequest.size() < MOST_REPLIES && bytes.get() < MOST_BYTES;
  }

  /** Notes what a request's key was made of, if that key may be published. */
  public void describe(long request, Supplier<String> text) {
    synchronized (lowest) {
      if (lowest.size() < MOST_DIGESTS || request < lowest.lastKey()) {
        lowest.put(request, text.get());
        if (lowest.size() > MOST_DIGESTS) {
          lowest.pollLastEntry();
        }
      }
    }
  }

  /**
   * Those of the lowest keys, which shards that sent the same requests will have in common. A
   * digest of a secret would confirm a guess, so requests and replies that hold one are left out.
   */
  public Map<String, String> digests(Masker masker) {
    Map<String, String> digests = new TreeMap<>();
    synchronized (lowest) {
      lowest.forEach(
          (request, text) -> {
            Reply reply = requireNonNull(byRequest.get(request));
            String both = text + "\n" + new String(reply.start(), UTF_8);
            JsonBody json = reply.json();
            if (masker.maskSecrets(both).equals(both)) {
              digests.put(
                  Long.toHexString(request),
                  json == null ? Long.toHexString(reply.digest()) : json.values().digest());
            }
          });
    }
    return digests;
  }

  /** Returns the reply that stands, which may be another connection's. */
  Reply add(long request, Reply reply) {
    bytes.addAndGet((long) reply.start().length * (reply.json() == null ? 1 : JSON_GROWTH));
    return requireNonNullElse(byRequest.putIfAbsent(request, reply), reply);
  }
}
