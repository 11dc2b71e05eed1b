/** Starts, awaits, measures and stops servers. */
package dev.bakeoff.service;
