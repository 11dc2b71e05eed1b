/**
 * Runs a study's shards on Kubernetes. A {@code Parcel} of its files goes into a {@code
 * JobManifest}, and {@code JobRun} follows that Job through {@code Kubectl} and fetches the
 * journals.
 *
 * <p>Kubernetes schedules and retries. This package may not know how shards are run or pooled.
 */
package dev.bakeoff.cluster;
