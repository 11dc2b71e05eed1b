package dev.bakeoff.plan;

import dev.bakeoff.engine.StoppingRule;
import java.util.Map;

/**
 * A study that has been checked, and about which all is decided that can be without running
 * anything.
 *
 * @param study with a contender for each revision, and with the names that the journal will have
 * @param primary the metric that decides, unless a case has its own
 * @param commits by the name of each revision, the commit that it stands for
 */
public record StudyPlan(
    StudySpec study, StoppingRule rule, String primary, Map<String, String> commits) {}
