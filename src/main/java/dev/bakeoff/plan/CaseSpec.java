package dev.bakeoff.plan;

import dev.bakeoff.service.Service;
import dev.bakeoff.text.Placeholders;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One case as the user described it. The first contender is the baseline.
 *
 * @param input the file that all its contenders work on, for a kind that has one
 * @param sharedServices the servers that all its contenders need
 */
public record CaseSpec(
    Map<String, String> parameters,
    List<ContenderSpec> contenders,
    @Nullable String input,
    List<Service> sharedServices) {
  /** The parameter that names a case's input in reports. */
  public static final String FILE = "file";

  public CaseSpec {
    parameters = Collections.unmodifiableMap(new LinkedHashMap<>(parameters));
    contenders = List.copyOf(contenders);
    sharedServices = List.copyOf(sharedServices);
  }

  public static CaseSpec of(Map<String, String> parameters, List<ContenderSpec> contenders) {
    return new CaseSpec(parameters, contenders, null, List.of());
  }

  public List<String> names() {
    return contenders.stream().map(ContenderSpec::name).toList();
  }

  public ContenderSpec baseline() {
    return contenders.get(0);
  }

  public CaseSpec with(List<ContenderSpec> others) {
    return new CaseSpec(parameters, others, input, sharedServices);
  }

  public CaseSpec map(UnaryOperator<ContenderSpec> change) {
    return with(contenders.stream().map(change).toList());
  }

  /** This case once for each input file, whose name may hold the case's parameters. */
  public List<CaseSpec> forEachInput(List<String> files) {
    List<CaseSpec> cases = new ArrayList<>();
    for (String template : files) {
      String file = Placeholders.fill(template, parameters);
      // The scratch folder is another in each run, so it is no part of the label.
      Map<String, String> labels = new LinkedHashMap<>(Map.of(FILE, file.replace("{tmp}/", "")));
      labels.putAll(parameters);
      cases.add(new CaseSpec(labels, contenders, file, sharedServices));
    }
    return cases;
  }

  /** Whether Bakeoff starts any server for this contender, shared or its own. */
  public boolean hasServicesFor(ContenderSpec contender) {
    return !sharedServices.isEmpty() || !contender.services().isEmpty();
  }
}
