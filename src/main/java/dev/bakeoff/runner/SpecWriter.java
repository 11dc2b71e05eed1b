package dev.bakeoff.runner;

import static dev.bakeoff.plan.Option.Role.IDENTITY;
import static dev.bakeoff.plan.Option.Role.LIMIT;
import static dev.bakeoff.plan.Option.Role.REPORT;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.io.Json;
import dev.bakeoff.model.Spec;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Shell;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.service.Service;
import dev.bakeoff.text.Quantities;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;

/** Turns a study into the {@link Spec} that is saved. Each of its texts is masked on the way. */
public final class SpecWriter {
  private final BinaryOperator<String> mask;

  /** A sweep repeats most of its texts, and masking one is slow. */
  private final Map<List<String>, String> masked = new HashMap<>();

  /** By each part of the identity, those of its texts that masking changed. */
  private final Map<String, List<String>> hidden = new LinkedHashMap<>();

  /** {@code mask} is given the name that may make a text secret, and then the text. */
  private SpecWriter(BinaryOperator<String> mask) {
    this.mask = mask;
  }

  public static SpecWriter forJournal(Masker masker) {
    return new SpecWriter(masker::mask);
  }

  /** This machine's note of a run keeps the values that are hidden, but no secret. */
  static SpecWriter forNote(Masker masker) {
    return new SpecWriter((name, text) -> masker.holdsSecret(name, text) ? Masker.MASK : text);
  }

  public Spec write(StudySpec study, Invocation invocation) {
    Options options = study.options();
    Options report =
        options
            .where(option -> option.is(REPORT) && !GateRequest.OPTIONS.contains(option))
            .without(StudyOptions.OUT)
            .without(StudyOptions.RESUME);
    return new Spec(
        study.kind().name(),
        mask.apply("", study.directory().normalize().toString()),
        identityOf(options),
        limitsOf(options),
        asGiven(report),
        study.cases().stream().map(this::caseOf).toList(),
        wording(study, invocation));
  }

  /** After {@link #write}: by each part of the identity, a digest of what was masked in it. */
  Map<String, String> digestsOfHidden() {
    Map<String, String> digests = new LinkedHashMap<>();
    hidden.forEach((part, texts) -> digests.put(part, Hashes.sha256(Json.line(texts))));
    return digests;
  }

  /** The limits among these options, by name. */
  public static Map<String, Spec.Limit> limitsOf(Options options) {
    Map<String, Spec.Limit> limits = new TreeMap<>();
    options
        .where(option -> option.is(LIMIT))
        .settings()
        .forEach(
            (option, setting) -> {
              Object value = options.get(option);
              double amount =
                  value instanceof Duration time
                      ? Quantities.seconds(time)
                      : ((Number) value).doubleValue();
              limits.put(option.name(), new Spec.Limit(setting.canonicalTexts().get(0), amount));
            });
    return limits;
  }

  private Spec.Case caseOf(CaseSpec spec) {
    return new Spec.Case(
        parameters(spec.parameters()),
        spec.input() == null ? null : text(Spec.ARGUMENTS, "", spec.input()),
        services(spec.sharedServices()),
        spec.contenders().stream().map(this::contender).toList());
  }

  private Spec.Contender contender(ContenderSpec spec) {
    Map<String, String> parameters = parameters(spec.parameters());
    String subject = text(Spec.ARGUMENTS, "", spec.subject());
    return new Spec.Contender(
        text(Spec.NAMES, "", spec.name()),
        subject,
        parameters,
        identityOf(spec.options()),
        services(spec.services()));
  }

  private Map<String, String> parameters(Map<String, String> given) {
    Map<String, String> parameters = new LinkedHashMap<>(given);
    parameters.replaceAll((name, value) -> text(Spec.parameter(name), name, value));
    return parameters;
  }

  private Map<String, String> services(List<Service> services) {
    Map<String, String> described = new LinkedHashMap<>();
    services.forEach(service -> described.putAll(service.describe()));
    described.replaceAll((part, text) -> text(part, part, text));
    return described;
  }

  private Map<String, List<String>> identityOf(Options options) {
    Map<String, List<String>> byName = new TreeMap<>(options.identity());
    byName.replaceAll(
        (name, texts) -> texts.stream().map(each -> text(Spec.flag(name), name, each)).toList());
    return byName;
  }

  private String text(String part, String name, String plain) {
    String shown = masked.computeIfAbsent(List.of(name, plain), unused -> mask.apply(name, plain));
    if (!shown.equals(plain)) {
      hidden.computeIfAbsent(part, unused -> new ArrayList<>()).add(plain);
    }
    return shown;
  }

  private Spec.Wording wording(StudySpec study, Invocation invocation) {
    String arguments =
        Shell.join(invocation.arguments().stream().map(word -> mask.apply("", word)).toList());
    return study.file() == null
        ? new Spec.Wording(arguments, null, Map.of())
        : new Spec.Wording(
            arguments,
            mask.apply("", study.file().toString()),
            asGiven(invocation.flags().where(option -> option.is(IDENTITY))));
  }

  private Map<String, List<String>> asGiven(Options options) {
    Map<String, List<String>> byName = new TreeMap<>();
    options
        .settings()
        .forEach((option, setting) -> byName.put(option.name(), asGiven(option, setting.texts())));
    return byName;
  }

  private List<String> asGiven(Option<?> option, List<String> texts) {
    List<String> shown = new ArrayList<>();
    for (int i = 0; i < texts.size(); i++) {
      // The values of -L alternate with their names.
      boolean followsName = option.equals(StudyOptions.PARAMETER_LIST) && i % 2 == 1;
      shown.add(mask.apply(followsName ? texts.get(i - 1) : "", texts.get(i)));
    }
    return shown;
  }
}
