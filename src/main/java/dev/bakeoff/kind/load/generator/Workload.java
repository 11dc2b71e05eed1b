package dev.bakeoff.kind.load.generator;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.kind.load.driver.grpc.Reflection;
import dev.bakeoff.kind.load.options.Destinations;
import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.kind.load.options.ProtoOptions;
import dev.bakeoff.kind.load.options.TrafficOptions;
import dev.bakeoff.kind.load.reply.Expectations;
import dev.bakeoff.kind.load.reply.References;
import dev.bakeoff.kind.load.traffic.GrpcLine;
import dev.bakeoff.kind.load.traffic.Sequence;
import dev.bakeoff.kind.load.traffic.Traffic;
import dev.bakeoff.kind.load.traffic.User;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What one contender is sent, where to, and what makes a reply right. */
public record Workload(Destination destination, Traffic traffic, Expectations expected) {
  /** It reads the files that the options name. */
  public static Workload of(ContenderSpec contender, References references, Masker masker) {
    Destination destination = withProtos(Destinations.of(contender), contender);
    return new Workload(
            destination,
            traffic(contender, destination, masker),
            Expectations.of(contender.options(), references))
        .sharingSchema();
  }

  private static Destination withProtos(Destination destination, ContenderSpec contender) {
    return destination.lacksSchema() && contender.options().has(ProtoOptions.PROTO)
        ? destination.withSchema(ProtoOptions.source(contender).read())
        : destination;
  }

  /** Has every contender's JSON compared as the messages that these calls are answered with. */
  public Workload sharingSchema() {
    References references = expected.references();
    if (references != null
        && expected.asJson()
        && destination.target().protocol().has(Feature.CALLS)) {
      references.learn(traffic.steps());
    }
    return this;
  }

  /**
   * The same, with the schema that its server gives if it lacks one. The server is asked with the
   * metadata of the first call.
   */
  public Workload withSchema(ContenderSpec contender, Interruption interruption)
      throws IOException {
    if (!destination.lacksSchema()) {
      return this;
    }
    Request first = new User(traffic, new Sequence(0, 1), 0, false).next().request();
    List<String> services = GrpcLine.services(TrafficOptions.spec(contender));
    Destination known =
        destination.withSchema(
            interruption.await(() -> Reflection.ask(destination, first.headers(), services)));
    try {
      return new Workload(known, traffic(contender, known, traffic.masker()), expected)
          .sharingSchema();
    } catch (BadInput e) {
      // Contenders' schemas may differ, so the user must know whose it was.
      throw new BadInput(e.getMessage() + " (The schema is from " + contender.name() + ".)");
    }
  }

  /** Empty if a setup or a service has yet to make one of its files. */
  public static Optional<Traffic> trafficIfReadable(ContenderSpec contender, Masker masker) {
    boolean awaitsFiles =
        Destinations.filesMayComeLater(contender)
            && !Stream.concat(
                    TrafficOptions.spec(contender).files().stream(),
                    ProtoOptions.source(contender).files().stream())
                .allMatch(Files::exists);
    return awaitsFiles
        ? Optional.empty()
        : Optional.of(
            traffic(contender, withProtos(Destinations.sample(contender), contender), masker));
  }

  private static Traffic traffic(ContenderSpec contender, Destination destination, Masker masker) {
    Traffic traffic = new Traffic(TrafficOptions.spec(contender), destination, masker);
    LoadOptions.refuse(
        Destinations.isSlow(contender.options()) && !traffic.hasBodies(),
        "--upload-rate and --upload-pause need a body");
    Optional<String> changing = traffic.tableWrittenAndRead();
    if (contender.options().has(LoadOptions.SAME_OUTPUT) && changing.isPresent()) {
      throw new BadInput(
          "--same-output cannot judge a mix that writes to "
              + changing.get()
              + " and reads it, since its right answers change as it runs; compare the reads in a"
              + " run of their own");
    }
    traffic.requireNoPlaceholder(
        contender.options().find(LoadOptions.EXPECT_BODY).orElse(""), "in --expect-body");
    return traffic;
  }
}
