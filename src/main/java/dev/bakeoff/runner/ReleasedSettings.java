package dev.bakeoff.runner;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Place;
import dev.bakeoff.plan.Setting;
import dev.bakeoff.text.BadInput;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Release 0.1.0 recorded a contender's options as they were typed. This gives them the spelling
 * that they have today, so that an old run and a new one of the same study compare as equal.
 */
record ReleasedSettings(OptionTable table) {
  /** Other tools' results have no options, and stay as they are. */
  static Run respelled(Run run) {
    return Kinds.named(run.study().kind())
        .map(kind -> new ReleasedSettings(kind.options()).in(run))
        .orElse(run);
  }

  private Run in(Run run) {
    StudyHeader study = run.study();
    return run.mapped(each -> each.with(in(each.header())))
        .with(study.with(study.cases().stream().map(this::in).toList()));
  }

  private CaseHeader in(CaseHeader header) {
    return new CaseHeader(
        header.parameters(),
        header.contenders().stream().map(this::in).toList(),
        header.interleaved(),
        header.caveats(),
        header.primary(),
        header.primaryChosen(),
        header.accepted(),
        header.identical());
  }

  private ContenderHeader in(ContenderHeader contender) {
    Map<String, String> settings = new LinkedHashMap<>();
    contender.settings().forEach((name, text) -> settings.putAll(respelled(name, text)));
    return new ContenderHeader(
        contender.name(), contender.subject(), contender.parameters(), settings);
  }

  /** Services, commits and a scenario's steps cannot be read as options, and keep their text. */
  private Map<String, String> respelled(String name, String text) {
    Option<?> option = table.named(name).orElse(null);
    if (option == null || option.type().keys().isPresent()) {
      return Map.of(name, text);
    }
    if (text.isEmpty() && option.type().impliedText().isPresent()) {
      // This is how the release wrote "same-output: false".
      return Map.of();
    }
    List<String> values = option.takesSeveral() ? List.of(text.split("\n", -1)) : List.of(text);
    try {
      return Options.NONE.with(Setting.read(option, values, Place.COMMAND_LINE)).asSettings();
    } catch (BadInput maskedOrOutdated) {
      return Map.of(name, text);
    }
  }
}
