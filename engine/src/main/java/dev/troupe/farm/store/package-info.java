/** Content on disk by its hash, for the coordinator and for each node. */
package dev.troupe.farm.store;
