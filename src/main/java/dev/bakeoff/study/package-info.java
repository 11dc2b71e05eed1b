/** Turns a study file, its parameters and git revisions into cases and contenders. */
package dev.bakeoff.study;
