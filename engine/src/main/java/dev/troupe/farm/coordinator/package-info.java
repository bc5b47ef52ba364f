/** {@code troupe farm serve}: the API, the nodes' desks, and one supervisor between them. */
package dev.troupe.farm.coordinator;
