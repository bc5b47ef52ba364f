/**
 * What the coordinator and its nodes say to each other over Akka Cluster, and how it gets there.
 */
package dev.troupe.farm.link;
