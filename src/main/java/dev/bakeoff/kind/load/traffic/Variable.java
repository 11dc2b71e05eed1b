package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.text.BadInput;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.rng.sampling.distribution.RejectionInversionZipfSampler;
import org.apache.commons.rng.sampling.distribution.SharedStateDiscreteSampler;

/** The values of one {@code --var}. */
interface Variable {
  Value in(Sequence.Draw draw);

  /** Reads any kind but {@code file:}, whose values are {@link Rows}. */
  static Variable parse(String name, String definition) {
    String[] parts = definition.strip().split(":", 2);
    String argument = parts.length > 1 ? parts[1] : "";
    return switch (parts[0]) {
      case "int" -> uniform(name, range(argument));
      case "zipf" -> zipf(name, range(argument));
      case "seq" -> counting(argument.isEmpty() ? 1 : whole(argument));
      case "pick" -> pick(name, argument);
      case "uuid" -> draw -> uuid(draw.random(name));
      default ->
          throw new BadInput(
              "'"
                  + definition
                  + "' is none of int:A..B, zipf:A..B, seq:A, uuid, pick:a,b and file:FILE");
    };
  }

  private static Variable uniform(String name, long[] range) {
    return draw -> Value.of(draw.random(name).nextLong(range[0], range[1] + 1));
  }

  private static Variable zipf(String name, long[] range) {
    if (range[1] - range[0] >= Integer.MAX_VALUE) {
      throw new BadInput("zipf takes at most 2,147,483,647 values");
    }
    SharedStateDiscreteSampler ranks =
        RejectionInversionZipfSampler.of(() -> 0, (int) (range[1] - range[0] + 1), 1);
    return draw ->
        Value.of(
            range[0] - 1 + ranks.withUniformRandomProvider(draw.random(name)::nextLong).sample());
  }

  private static Variable counting(long first) {
    return draw -> Value.of(first + draw.serial());
  }

  private static Variable pick(String name, String list) {
    if (list.isEmpty()) {
      throw new BadInput("pick needs values, as in pick:a,b");
    }
    List<Value> values =
        Stream.of(list.split(",", -1)).map(String::strip).map(Value::untyped).toList();
    return draw -> values.get(draw.random(name).nextInt(values.size()));
  }

  /** The masks set the version to 4, and the variant to RFC 9562's. */
  private static Value uuid(SplittableRandom random) {
    long high = (random.nextLong() & ~0xF000L) | 0x4000L;
    long low = (random.nextLong() >>> 2) | Long.MIN_VALUE;
    return new Value(new UUID(high, low).toString(), Value.Type.TEXT);
  }

  private static long[] range(String text) {
    String[] ends = text.split("\\.\\.", -1);
    if (ends.length != 2 || whole(ends[0]) > whole(ends[1])) {
      throw new BadInput(
          "'" + text + "' is not a range such as 1..5000, with the smaller number first");
    }
    return new long[] {whole(ends[0]), whole(ends[1])};
  }

  private static long whole(String text) {
    if (!text.strip().matches("-?\\d{1,18}")) {
      throw new BadInput("'" + text + "' is not a whole number of up to 18 digits");
    }
    return Long.parseLong(text.strip());
  }
}
