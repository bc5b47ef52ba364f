/** {@code troupe farm join}: the usual workers, under the coordinator's supervisor. */
package dev.troupe.farm.node;
