/**
 * Turns a {@code StudySpec} into a journal.
 *
 * <p>{@code Kinds} is the table of kinds. {@code Planner} checks a study without side effects, and
 * {@code StudyRunner} checks out revisions, has the kind prepare its contenders and starts the
 * engine. This package may not know whether a study came from flags or from a file, or how to
 * print.
 *
 * <p>{@code StudySecrets} builds a study's masker. {@code Redaction} masks a run that was recorded
 * without the allow-list.
 */
package dev.bakeoff.runner;
