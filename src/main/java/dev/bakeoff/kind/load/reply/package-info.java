/**
 * Judges each reply. A {@code ReplyCheck} holds one connection's replies to the {@code
 * Expectations}, and under {@code --same-output} to the baseline's {@code References}.
 */
package dev.bakeoff.kind.load.reply;
