package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.TextFile;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recorded requests, without their hosts. A million of them take about 100 MB. */
final class Replay {
  private static final int MOST_MEBIBYTES = 2048;
  private static final int MOST_REQUESTS = 5_000_000;
  private static final long MOST_PATH_BYTES = 512L << 20;
  private static final int MOST_GROUPS = 12;
  private static final int MOST_SHAPES = 10_000;
  private static final int OK = 200;
  private static final int NOT_MODIFIED = 304;
  private static final String OTHERS = "(others)";

  /**
   * A segment of a path with a digit in it is taken for an id, unless it is a version such as v2.
   */
  private static final Pattern ID = Pattern.compile("(?<=/)(?!v\\d+(?:/|$))[^/\\d]*+\\d[^/]*+");

  private final Path file;
  private final List<Kept> requests = new ArrayList<>();
  private final Map<String, Shape> shapes = new HashMap<>();
  private final List<String> groups = new ArrayList<>();
  private final Map<String, Integer> leftOut = new LinkedHashMap<>();
  private final List<Consumer<Masker>> secrets = new ArrayList<>();
  private final Set<Masker> told = Collections.newSetFromMap(new WeakHashMap<>());
  private final RecordedHosts hosts;
  private long pathBytes;

  /** {@code status} is 0 where none was recorded. */
  record Line(
      String method,
      String path,
      int status,
      List<Map.Entry<String, String>> headers,
      ByteBuf body) {
    Line {
      // A replayed request is never conditional, so it is answered in full.
      status = status == NOT_MODIFIED ? OK : status;
    }

    Line(String method, String path, int status) {
      this(method, path, status, List.of(), Unpooled.EMPTY_BUFFER);
    }
  }

  /** A method with a path whose ids are left open. */
  private static final class Shape {
    final String method;
    int count;
    int group = MOST_GROUPS;

    Shape(String method) {
      this.method = method;
    }
  }

  /** {@code whole} is null for a request that is no more than its method and path. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and a String would be larger.
  private record Kept(Shape shape, byte[] path, int status, @Nullable Line whole) {}

  private Replay(Path file, TextFile text, List<String> wantedHosts) throws IOException {
    this.file = file;
    hosts = new RecordedHosts(wantedHosts);
    if (HarReader.recognises(text)) {
      new HarReader(file, this, hosts).read(text);
    } else {
      new LogReader(file, this, hosts).read(text);
    }
    hosts.requireWanted(file);
    if (requests.isEmpty()) {
      throw new BadInput(
          file
              + ":1: there is no request to replay"
              + (leftOut.isEmpty() ? "" : "; left out: " + describeLeftOut()));
    }
    shapes.entrySet().stream()
        .filter(shape -> !shape.getKey().endsWith(OTHERS))
        .sorted(
            Comparator.<Map.Entry<String, Shape>>comparingInt(shape -> -shape.getValue().count)
                .thenComparing(Map.Entry::getKey))
        .limit(MOST_GROUPS)
        .forEach(
            shape -> {
              shape.getValue().group = groups.size();
              groups.add(shape.getKey());
            });
    if (shapes.size() > groups.size()) {
      groups.add(OTHERS);
    }
  }

  static Replay of(Path file, List<String> hosts) {
    return InputFiles.read(
        "--replay",
        file,
        MOST_MEBIBYTES,
        Replay.class,
        hosts,
        text -> new Replay(file, text, hosts));
  }

  void add(Line line) {
    pathBytes += line.path.length();
    if (requests.size() == MOST_REQUESTS || pathBytes > MOST_PATH_BYTES) {
      throw new BadInput(
          file + " is over the limit of 5,000,000 requests or 512 MiB of paths; take a part of it");
    }
    int query = line.path.indexOf('?');
    String name =
        line.method
            + " "
            + ID.matcher(query < 0 ? line.path : line.path.substring(0, query)).replaceAll("*");
    boolean hasRoom = shapes.size() < MOST_SHAPES || shapes.containsKey(name);
    Shape shape =
        shapes.computeIfAbsent(
            hasRoom ? name : line.method + OTHERS, unused -> new Shape(line.method));
    shape.count++;
    boolean isBare = line.headers.isEmpty() && !line.body.isReadable();
    requests.add(
        new Kept(shape, line.path.getBytes(ISO_8859_1), line.status, isBare ? null : line));
  }

  /** Notes how to tell a masker of a recorded request's secrets. */
  void addSecrets(Consumer<Masker> telling) {
    secrets.add(telling);
  }

  /** The file is read once for all studies, so each study's masker is told afterwards, and once. */
  synchronized void keepSecrets(Masker masker) {
    if (told.add(masker)) {
      secrets.forEach(telling -> telling.accept(masker));
    }
  }

  /** {@code why} goes on from a count, as in "3 with other methods". */
  void leaveOut(String why) {
    leftOut.merge(why, 1, Integer::sum);
  }

  private String describeLeftOut() {
    return leftOut.entrySet().stream()
        .map(each -> Amounts.grouped(each.getValue()) + " " + each.getKey())
        .collect(joining(", "));
  }

  Optional<String> remark() {
    long count = leftOut.values().stream().mapToLong(Integer::longValue).sum();
    String lines =
        count == 0
            ? ""
            : " It left out " + Words.count(count, "line") + ": " + describeLeftOut() + ".";
    return Optional.of(lines + hosts.remark())
        .filter(text -> !text.isEmpty())
        .map(
            text ->
                "Bakeoff replays "
                    + Words.count(requests.size(), "request")
                    + " of "
                    + file
                    + "."
                    + text);
  }

  int size() {
    return requests.size();
  }

  boolean hasBodies() {
    return requests.stream().anyMatch(kept -> kept.whole != null && kept.whole.body.isReadable());
  }

  boolean hasOnlyIdempotentMethods() {
    return shapes.values().stream().allMatch(shape -> Request.isIdempotent(shape.method));
  }

  Line line(int place) {
    Kept kept = requests.get(place);
    return kept.whole != null
        ? kept.whole
        : new Line(kept.shape.method, new String(kept.path, ISO_8859_1), kept.status);
  }

  /** The names of the commonest shapes, and one for all the rest. */
  List<String> groups() {
    return groups;
  }

  int group(int place) {
    return Math.min(requests.get(place).shape.group, groups.size() - 1);
  }
}
