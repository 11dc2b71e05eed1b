/**
 * Pools the shards of one study into one run.
 *
 * <p>{@link Shards} is the way in. {@link ShardLikeness} says whether two shards belong together,
 * and {@link PooledRounds} joins a case's rounds. It reads no file and measures nothing.
 */
package dev.bakeoff.shard;
