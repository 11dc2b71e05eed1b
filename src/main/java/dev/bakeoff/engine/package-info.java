/** Rounds, their order, and when to stop. */
package dev.bakeoff.engine;
