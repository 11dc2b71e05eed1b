/** Immutable records that every other package shares. */
package dev.bakeoff.model;
