/**
 * Describes a study, and says what a kind of contender must provide.
 *
 * <p>A {@code StudySpec} has {@code CaseSpec}s of {@code ContenderSpec}s, each with typed {@code
 * Options}. An {@code Option} is declared once, in an {@code OptionTable}. A {@code ContenderKind}
 * is given {@code StagedCase}s, which put services and setups around its contenders. This package
 * may not know picocli, YAML, reports or any one kind.
 */
package dev.bakeoff.plan;
