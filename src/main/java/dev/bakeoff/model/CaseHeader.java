package dev.bakeoff.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One case as a journal's header describes it. The first contender is the baseline.
 *
 * @param interleaved whether trials of one round were run together, and so can be paired
 * @param caveats what is doubtful before anything is measured
 * @param primary the metric that decides this case, or null if that is the study's own
 * @param primaryChosen whether the user named the primary metric, so that it decides alone
 * @param accepted the codes of the caveats that {@code --accept} lets pass
 * @param identical whether all its contenders have the same build and data, so that it needs no
 *     trials
 */
public record CaseHeader(
    Map<String, String> parameters,
    List<ContenderHeader> contenders,
    boolean interleaved,
    List<Caveat> caveats,
    @Nullable String primary,
    boolean primaryChosen,
    List<String> accepted,
    boolean identical) {
  public CaseHeader(
      Map<String, String> parameters,
      List<ContenderHeader> contenders,
      boolean interleaved,
      List<Caveat> caveats) {
    this(parameters, contenders, interleaved, caveats, null, false, List.of(), false);
  }

  public CaseHeader with(Caveat caveat) {
    return new CaseHeader(
        parameters,
        contenders,
        interleaved,
        Stream.concat(caveats.stream(), Stream.of(caveat)).toList(),
        primary,
        primaryChosen,
        accepted,
        identical);
  }

  /** This case with a primary metric of its own; null gives it the study's again. */
  public CaseHeader decidedBy(@Nullable String metric) {
    return new CaseHeader(
        parameters, contenders, interleaved, caveats, metric, primaryChosen, accepted, identical);
  }

  /** This case with its primary metric as the user's choice, which no other has to agree with. */
  public CaseHeader asChosen() {
    return new CaseHeader(
        parameters, contenders, interleaved, caveats, primary, true, accepted, identical);
  }

  public CaseHeader accepting(List<String> codes) {
    List<String> all = Stream.concat(accepted.stream(), codes.stream()).distinct().toList();
    return new CaseHeader(
        parameters, contenders, interleaved, caveats, primary, primaryChosen, all, identical);
  }

  public CaseHeader asIdentical() {
    return new CaseHeader(
        parameters, contenders, interleaved, caveats, primary, primaryChosen, accepted, true);
  }

  /** Whether a caveat has at least this effect here. One that was accepted is only shown. */
  public boolean has(Caveat caveat, CaveatCode.Effect effect) {
    return !accepted.contains(caveat.code()) && caveat.effect().compareTo(effect) >= 0;
  }

  public boolean comparesRevisions() {
    return contenders.stream()
        .allMatch(each -> each.settings().containsKey(ContenderHeader.COMMIT));
  }

  public List<String> names() {
    return contenders.stream().map(ContenderHeader::name).toList();
  }

  /** The parameters as {@code a=1, b=2}; empty where there are none. */
  public String label() {
    return label(parameters);
  }

  public static String label(Map<String, String> parameters) {
    return parameters.entrySet().stream()
        .map(entry -> entry.getKey() + "=" + entry.getValue())
        .collect(joining(", "));
  }
}
