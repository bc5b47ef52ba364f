/**
 * A run's side of the farm: workers that forward their leases to it, and the files that go along.
 */
package dev.troupe.farm.client;
