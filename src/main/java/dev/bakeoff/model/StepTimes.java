package dev.bakeoff.model;

/**
 * One timing of one request's replies in a trial.
 *
 * @param step the request's place among the measured steps
 */
public record StepTimes(int step, Timing timing, Latencies nanos) {}
