package dev.bakeoff.kind.load;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.socket.Transport;
import dev.bakeoff.kind.load.generator.GeneratorWarmup;
import dev.bakeoff.kind.load.generator.Pace;
import dev.bakeoff.kind.load.generator.Workload;
import dev.bakeoff.kind.load.options.Destinations;
import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.kind.load.options.ProtoOptions;
import dev.bakeoff.kind.load.options.TrafficOptions;
import dev.bakeoff.kind.load.reply.Expectations;
import dev.bakeoff.kind.load.reply.References;
import dev.bakeoff.kind.load.slices.LoadSlicePolicy;
import dev.bakeoff.kind.load.slices.SliceLength;
import dev.bakeoff.kind.load.traffic.GrpcLine;
import dev.bakeoff.kind.load.traffic.ProtoSource;
import dev.bakeoff.kind.load.traffic.Traffic;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.ExplainOptions;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.PreparedStudy;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Builds the contenders of one study of servers. */
final class LoadPreparation {
  private static final String KEPT_WRITES =
      "These requests write, so each trial meets the rows of earlier ones, and of any rival in the"
          + " same database. It may also draw seq and uuid keys that are there already. Reset the"
          + " data with --prepare.";

  private final StudyPlan plan;
  private final RunContext context;
  private final GeneratorWarmup warmup;
  private final LoadedServers servers = new LoadedServers();
  private final Set<String> said = new HashSet<>();
  private final Map<String, Path> inputs = new LinkedHashMap<>();

  LoadPreparation(StudyPlan plan, RunContext context) {
    this.plan = plan;
    this.context = context;
    warmup = context.shared(GeneratorWarmup.class, unused -> new GeneratorWarmup());
  }

  PreparedStudy prepare(List<StagedCase> cases) {
    PrimaryMetric primary =
        new PrimaryMetric(cases.stream().map(StagedCase::spec).toList(), plan.study().options());
    List<CaseRun> runs = new ArrayList<>();
    for (StagedCase staged : cases) {
      LoadSlicePolicy policy =
          new LoadSlicePolicy(
              plan.study().cases().get(runs.size()),
              staged.spec(),
              plan.study().options(),
              plan.deciding());
      CaseHeader header = primary.applyTo(staged.header(), staged.spec());
      // A shorter stream flatters only the figures of its end, and none of those decides here.
      if (plan.deciding().stream().allMatch(StreamMetrics::includes)) {
        header = header.accepting(List.of(CaveatCode.UNEQUAL_EVENTS.word()));
      }
      runs.add(prepare(staged).with(header).with(staged.slicing(policy, false)));
    }
    String netty =
        Jvm.libraryVersion("netty-transport").orElse("") + " on " + Words.of(Transport.BEST);
    return new PreparedStudy(runs, Map.of("netty", netty), inputs, 0);
  }

  private CaseRun prepare(StagedCase staged) {
    CaseSpec spec = staged.spec();
    References references = new References();
    spec.contenders().forEach(contender -> book(contender, spec, references));
    if (staged.followed().isEmpty()) {
      remarks(spec).filter(said::add).forEach(context::notice);
      if (ExplainOptions.always(plan.study().options())) {
        beyondSampling(spec).filter(said::add).ifPresent(context::notice);
      }
    }
    LoadContender.Shared shared =
        new LoadContender.Shared(
            references,
            new SliceLength(),
            !spec.sharedServices().isEmpty(),
            PrimaryMetric.percentiles(plan),
            new HashMap<>());
    return staged
        .toRun((contender, trial) -> new LoadContender(contender, shared, trial))
        .comparingOutput(
            spec.contenders().stream()
                .anyMatch(contender -> contender.options().has(LoadOptions.SAME_OUTPUT)),
            () -> references.digests(context.masker()))
        .wrapping(servers::watching);
  }

  /** Says which contenders have no server that Bakeoff could start with a sampler. */
  private Optional<String> beyondSampling(CaseSpec spec) {
    List<String> names =
        spec.contenders().stream()
            .filter(contender -> contender.services().isEmpty())
            .map(ContenderSpec::name)
            .toList();
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "--explain cannot sample "
                + (names.size() == spec.contenders().size()
                    ? "these servers"
                    : String.join(", ", names))
                + ", since it sees only those that Bakeoff starts for one contender. "
                + (plan.study().file() == null ? "Write a study file, and put" : "Put")
                + " each server under its contender's \"services\" (see docs/studies.md). The"
                + " verdict does not need that.");
  }

  private Stream<String> remarks(CaseSpec spec) {
    List<Traffic> all =
        spec.contenders().stream()
            .flatMap(contender -> Workload.trafficIfReadable(contender, context.masker()).stream())
            .toList();
    Stream<String> unused =
        all.stream()
            .flatMap(traffic -> traffic.unusedVariables().stream())
            .filter(
                name -> all.stream().allMatch(traffic -> traffic.unusedVariables().contains(name)))
            .map(
                name ->
                    "No request uses the variable "
                        + name
                        + ", so it changes nothing. Write {"
                        + name
                        + "}, or in SQL :"
                        + name
                        + " outside quotes.");
    boolean keepsWrites =
        all.stream().anyMatch(Traffic::writes)
            && spec.contenders().stream().noneMatch(LoadPreparation::startsAfresh);
    return Stream.of(
            all.stream().flatMap(traffic -> traffic.remarks().stream()),
            unused,
            keepsWrites ? Stream.of(KEPT_WRITES) : Stream.<String>empty())
        .flatMap(remarks -> remarks);
  }

  private static boolean startsAfresh(ContenderSpec contender) {
    return contender.options().has(TrialOptions.PREPARE)
        || contender.options().has(TrialOptions.CONCLUDE)
        || !contender.services().isEmpty();
  }

  /** As the user wrote it, which is how journals know it. */
  private static String name(Path file, Path directory) {
    return (file.startsWith(directory) ? directory.relativize(file) : file).toString();
  }

  /** Notes a contender's server and its files, and books the generator's warm-up for it. */
  private void book(ContenderSpec contender, CaseSpec itsCase, References references) {
    Options options = contender.options();
    Destination destination = Destinations.sample(contender);
    servers.add(destination);
    if (!Destinations.filesMayComeLater(contender)) {
      TrafficOptions.spec(contender)
          .files()
          .forEach(file -> inputs.put(name(file, contender.directory()), file));
    }
    boolean mayStartLater =
        TrialOptions.hooks(contender).mayMakeFiles() || itsCase.hasServicesFor(contender);
    if (destination.lacksSchema()) {
      // With --proto, a rival that runs earlier is compared by the schema too.
      Workload.trafficIfReadable(contender, context.masker())
          .ifPresent(
              traffic ->
                  new Workload(destination, traffic, Expectations.of(options, references))
                      .sharingSchema());
      ProtoSource protos = ProtoOptions.source(contender);
      if (!options.has(TrialOptions.SETUP) && protos.files().stream().allMatch(Files::exists)) {
        protos.sources().forEach(file -> inputs.put(name(file, contender.directory()), file));
      }
      context.beforeMeasuring(() -> checkCalls(contender, mayStartLater, references));
    }
    Expectations expected = Expectations.of(options, new References());
    context.beforeMeasuring(
        () -> warmup.once(destination, Pace.of(options), expected, mayStartLater, context));
  }

  /** Finds a wrong method or message before round 1, if a server that is up can tell. */
  private void checkCalls(ContenderSpec contender, boolean mayStartLater, References references) {
    try {
      if (!mayStartLater) {
        Workload.of(contender, references, context.masker())
            .withSchema(contender, context.interruption());
      }
    } catch (IOException down) {
      // Its first trial will fail, and say why.
    }
    LoadOptions.refuse(GrpcLine.isMissing(TrafficOptions.spec(contender)), GrpcLine.MISSING);
  }
}
