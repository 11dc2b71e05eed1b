/**
 * Gives each revision its own code to run, and sees that it runs no other.
 *
 * <p>{@code Repository} makes a {@code Checkout} of a commit or of the {@code WorkingTree}, with
 * its {@code Submodules}, its {@code LargeFiles} and the {@code Loans} of ignored dependencies. A
 * {@code Redirection} turns paths into the user's tree into paths into the checkout, and {@code
 * LeakWatch} refuses a study in which one got past it. This package may not know options or rounds.
 */
package dev.bakeoff.revision;
