/**
 * The thin client, and the protocol that it speaks. It must start fast, so it uses only the JDK.
 */
package dev.troupe.client;
